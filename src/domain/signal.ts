import type { Day } from './day.ts';
import { STEPS, type Step } from './step.ts';

/** New counts for each period, running totals, or a level such as beds in use. */
export const SIGNAL_KINDS = ['new', 'cumulative', 'level'] as const;
export type SignalKind = (typeof SIGNAL_KINDS)[number];

/** How often reports come. */
export const CADENCES = [...STEPS, 'irregular'] as const;
export type Cadence = (typeof CADENCES)[number];

export interface Signal {
  id: number;
  name: string;
  unit: string;
  kind: SignalKind;
  cadence: Cadence;
}

/**
 * One place's values as imported, ordered by last day and then by the day they became known.
 * A period occurs again for each revision. NaN withdraws an earlier value.
 * A running total counts everything up to its last day, and its first day is the same day.
 */
export interface Observations {
  firstDay: Int32Array;
  lastDay: Int32Array;
  knownDay: Int32Array;
  value: Float64Array;
}

/** One place's new counts or levels for ordered periods that do not overlap. Days in no period are unknown. */
export interface Series {
  firstDay: Int32Array;
  lastDay: Int32Array;
  value: Float64Array;
}

/** A measurement, such as millimetres of rain, is averaged over places. Counts have no unit, and add up. */
export function isMeasurement({ unit }: Signal): boolean {
  return unit !== '';
}

/** The step of the stored series. */
export function storedStep(signal: Signal): Step {
  return signal.cadence === 'irregular' ? 'day' : signal.cadence;
}

/** The step that forecasts take unless told otherwise. */
export function forecastStep(signal: Signal): Step {
  const step = storedStep(signal);
  return step === 'day' ? 'week' : step;
}

export const REPAIR_TITLES = {
  'stray-total': 'Total set aside',
  'revised-total': 'Total revised downwards',
  'restarted-total': 'Total started again',
  'negative-count': 'Negative count',
  backlog: 'Backlog spread back',
  stopped: 'Reporting stopped',
  repeated: 'Report repeated',
} as const;
export type RepairKind = keyof typeof REPAIR_TITLES;

export interface Repair {
  /** Names the repair within its signal; a switch is stored under it. */
  key: string;
  kind: RepairKind;
  placeId: number;
  /** The last day of the report that it concerns. */
  day: Day;
  /** What was reported and what is done about it, in a sentence. */
  description: string;
  /** If not, the reports may well be right, and the repair is off until the user switches it on. */
  evident: boolean;
  applied: boolean;
}

export const isCases = (name: string) => name.toLowerCase() === 'cases';
