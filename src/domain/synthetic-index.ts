import type { Day } from './day.ts';
import type { Step } from './step.ts';

export const FAMILY_TITLES = {
  pca: 'Principal components',
  factor: 'Factor analysis',
  ica: 'Independent components',
  sparse: 'Sparse filtering',
  stateSpace: 'State-space models',
  cointegration: 'Cointegration',
} as const;
export type Family = keyof typeof FAMILY_TITLES;

export const FILTERS = ['moving-average', 'exponential', 'butterworth', 'none'] as const;
export const INDEX_VIEWS = ['retrospective', 'as-known'] as const;

export interface IndexInput {
  signal: string;
  /** Makes it a ratio, such as positive tests over all tests. */
  per?: string;
  higherIsBetter?: boolean;
}

export interface IndexSettings {
  inputs: IndexInput[];
  filter: (typeof FILTERS)[number];
  /** The filter's span, in days. */
  smooth: number;
  view: (typeof INDEX_VIEWS)[number];
  /** The last day whose data may be used. */
  origin: Day;
  seed: number;
}

/** One value for each period; null before a place's first report. `low` and `high` show how far members disagree. */
export interface IndexSeries {
  index: (number | null)[];
  low: (number | null)[];
  high: (number | null)[];
}

/** A place's series as they are stored: NaN stands for null. */
export interface PackedSeries extends Record<keyof IndexSeries, Float64Array> {
  placeId: number;
}

export interface IndexPlace {
  placeId: number;
  name: string;
  parentId: number | null;
}

/** The places' own series are most of a result, so what does not need them leaves `Series` out. */
export interface IndexResult<Series = IndexSeries> {
  step: Step;
  /** The last day of each period. */
  days: Day[];
  whole: IndexSeries;
  /** On the whole area's scale. Parents, such as provinces, are included. */
  places: (IndexPlace & Series)[];
  /** Whether places are compared per head. */
  perHead: boolean;
  /** For the whole area: each input as reported, as standardised and smoothed, and its part of the index's distance from 100. */
  inputs: { name: string; reported: (number | null)[]; standardised: number[]; contribution: number[] }[];
  families: { family: Family; members: number; index: (number | null)[] }[];
  failures: { member: string; reason: string }[];
  notes: string[];
}

export type IndexOutline = IndexResult<unknown>;

export const QUADRANTS = {
  strongConcentrated: 'Strong and concentrated',
  strongWidespread: 'Strong and widespread',
  weakWidespread: 'Weak and widespread',
  weakConcentrated: 'Weak and concentrated',
} as const;
