import type { Day } from './day.ts';

/** A value put right by hand. It stands in for the report for as long as that gives `given`. */
export interface Correction {
  id: number;
  placeId: number;
  /** The last day of the report. */
  day: Day;
  given: number;
  /** Null is unknown. */
  value: number | null;
  note: string;
  madeAt: string;
  withdrawnAt: string | null;
}

export type CorrectionState = 'In use' | 'Withdrawn' | 'Report revised since';
