import type { Day } from './day.ts';
import type { RunRecord } from './project.ts';
import type { IndexResult, IndexSettings, QUADRANTS } from './synthetic-index.ts';

export type Quadrant = keyof typeof QUADRANTS;
export type Direction = 'rising' | 'falling' | 'steady';

export interface Standing {
  latest: number;
  /** In points over `changeOver`; null if there is no value that early. */
  change: number | null;
  direction: Direction;
}

export interface RankedPlace extends Standing {
  placeId: number;
  name: string;
  parentId: number | null;
}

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

export interface IndexView extends IndexFindings {
  run: RunRecord<IndexSettings>;
  result: IndexResult;
}

const SERIES_FIELDS = ['index', 'low', 'high'] as const;

/** A view with its places' series moved into one typed array, which crosses to the window far faster than lists. */
export interface PackedIndexView {
  view: IndexView;
  /** [place][field][period]; NaN where unknown. */
  values: Float64Array;
}

export function packIndexView(view: IndexView): PackedIndexView {
  const { places, days } = view.result;
  const series = places.flatMap((place) => SERIES_FIELDS.map((field) => place[field]));
  const values = new Float64Array(series.length * days.length);
  series.forEach((one, row) => one.forEach((value, at) => (values[row * days.length + at] = value ?? NaN)));
  const emptied = places.map((place) => ({ ...place, index: [], low: [], high: [] }));
  return { view: { ...view, result: { ...view.result, places: emptied } }, values };
}

export function unpackIndexView({ view, values }: PackedIndexView): IndexView {
  const { places, days } = view.result;
  const filled = places.map((place, row) => {
    const [index, low, high] = SERIES_FIELDS.map((_, field) => {
      const start = (row * SERIES_FIELDS.length + field) * days.length;
      return days.map((_, at) => (Number.isNaN(values[start + at]) ? null : values[start + at]));
    });
    return { ...place, index, low, high };
  });
  return { ...view, result: { ...view.result, places: filled } };
}
