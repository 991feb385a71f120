import type { Day } from './day.ts';
import type { RunRecord } from './project.ts';
import type { IndexPlace, IndexResult, IndexSettings, QUADRANTS } from './synthetic-index.ts';

export type Quadrant = keyof typeof QUADRANTS;
export type Direction = 'rising' | 'falling' | 'steady';

export interface Standing {
  latest: number;
  /** In points over `changeOver`; null if there is no value that early. */
  change: number | null;
  direction: Direction;
}

export interface RankedPlace extends IndexPlace, Standing {}

/** The Spread Index of one signal. A value is null where there are no cases, or only one place reports. */
export interface SpreadSeries {
  signal: string;
  /** The last day of each period. */
  days: Day[];
  values: (number | null)[];
  /** How many places report it. */
  places: number;
}

export interface IndexFindings {
  /** The latest value and its direction, in one sentence. */
  headline: string;
  /** How widespread it is, in one sentence; null without a Spread Index. */
  spreadFinding: string | null;
  /** What changes are measured over, such as "7 days". */
  changeOver: string;
  whole: Standing;
  /** Highest first. */
  ranking: RankedPlace[];
  /** For each of the result's days, smoothed over the run's span. Null with one place, or with no signal of counts. */
  spread: (number | null)[] | null;
  spreadSignal: string | null;
  /** The values that divide the severity and spread plot into quadrants. */
  dividers: { index: number; spread: number };
  quadrant: Quadrant | null;
}

export interface IndexView<Series = unknown> extends IndexFindings {
  run: RunRecord<IndexSettings>;
  result: IndexResult<Series>;
}
