import type { Day } from './day.ts';
import type { Explanation } from './explanation.ts';
import { WHOLE_AREA_ID } from './place.ts';
import type { Step } from './step.ts';

export const QUANTILE_LEVELS: readonly number[] = [
  0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85,
  0.9, 0.95, 0.975, 0.99,
];
export const MEDIAN_INDEX = QUANTILE_LEVELS.indexOf(0.5);

export const DEFAULT_MODEL = 'auto';
export const BASELINE_MODEL = 'flat';
export const DEFAULT_SEED = 1;
export const MOST_HORIZONS = 120;
/** How far ahead the window's first forecast looks. */
export const USUAL_HORIZONS: Record<Step, number> = { day: 14, week: 8, fortnight: 4, month: 3 };

/** What to forecast, apart from when and with which model. */
export interface ForecastSettings {
  signal: string;
  step: Step;
  /** Horizon h covers the h-th step after the origin. */
  horizons: number;
  seed: number;
  /** Other signals and derived covariates to learn from. By default CALM uses every signal, and other models none. */
  covariates?: string[];
  /** Whether models may use neighbouring places; by default they may. */
  neighbours?: boolean;
}

export interface ModelDescription {
  name: string;
  title: string;
  description: string;
}

/** One model's forecast from one origin, in the signal's own unit. */
export interface Forecast {
  model: string;
  /** The last day whose data were used. */
  origin: Day;
  horizons: number;
  placeIds: Int32Array;
  /** Ordered and non-negative; laid out as [place][horizon][quantile level]. */
  quantiles: Float64Array;
  /** The sum over its places, as [horizon][quantile level]. Only counts in several places have one. */
  whole?: Float64Array;
  /** What a reader should know about it, in sentences: places not forecast and why, or how models were weighted. */
  notes: string[];
  explanation?: Explanation;
}

/** The 23 quantiles of one place (its index in `placeIds`) and horizon (from 1), without copying. */
export function quantilesAt(forecast: Forecast, placeIndex: number, horizon: number): Float64Array {
  const start = (placeIndex * forecast.horizons + horizon - 1) * QUANTILE_LEVELS.length;
  return forecast.quantiles.subarray(start, start + QUANTILE_LEVELS.length);
}

/** A forecast is computed in stages, which a job runs in any order that respects `needs`. */
export interface Stage {
  /** Equal keys mean equal work, so that a stage shared by several forecasts runs once. */
  key: string;
  model: string;
  /** 'forecast' gives a Forecast; a model names its other stages as it likes. */
  name: string;
  /** The stage sees the data as of this day. */
  origin: Day;
  /** Tells apart stages of one name, such as one for each horizon. */
  part?: number;
  needs: string[];
  /** Rough running time relative to other stages, for the progress bar. */
  cost: number;
  /** What it does, for the progress bar. */
  title: string;
  /** Whether the project keeps its result for later runs. */
  kept: boolean;
  /** Whether its forecast was asked for, and is not only another's input. */
  output: boolean;
}

export interface ForecastPlan {
  /** Each stage comes after those that it needs. */
  stages: Stage[];
  /** Keys of the stages that give the forecasts asked for. */
  outputs: string[];
}

export const EXPORT_FORMATS = ['hubverse', 'excel', 'report', 'hub', 'dhis2', 'hxl', 'geojson'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export function quantileTitle(level: number): string {
  return level === 0.5 ? 'Median' : `${Number((level * 100).toFixed(1))}% quantile`;
}

/** The DHIS2 data element that takes one quantile. */
export interface DataElement {
  level: number;
  id: string;
}

/** The same forecast for only those of its places that are in `placeIds`. */
export function forPlaces(forecast: Forecast, placeIds: readonly number[]): Forecast {
  const wanted = new Set(placeIds);
  const kept = [...forecast.placeIds.keys()].filter((index) => wanted.has(forecast.placeIds[index]));
  const size = forecast.horizons * QUANTILE_LEVELS.length;
  const quantiles = new Float64Array(kept.length * size);
  kept.forEach((from, to) =>
    quantiles.set(forecast.quantiles.subarray(from * size, (from + 1) * size), to * size),
  );
  const whole = kept.length === forecast.placeIds.length ? forecast.whole : undefined;
  return {
    ...forecast,
    placeIds: Int32Array.from(kept, (index) => forecast.placeIds[index]),
    quantiles,
    whole,
  };
}

/** The places' forecasts, then the whole area's as one more place. */
export function withWholeArea(forecast: Forecast): Forecast {
  if (!forecast.whole) return forecast;
  const quantiles = new Float64Array(forecast.quantiles.length + forecast.whole.length);
  quantiles.set(forecast.quantiles);
  quantiles.set(forecast.whole, forecast.quantiles.length);
  return {
    ...forecast,
    placeIds: Int32Array.of(...forecast.placeIds, WHOLE_AREA_ID),
    quantiles,
    whole: undefined,
  };
}

const INTERVAL_LEVELS = { 50: [0.25, 0.75], 80: [0.1, 0.9], 95: [0.025, 0.975] };

/** The median, and the ends of the central interval that holds `percent` of the outcomes. */
export function centralInterval(quantiles: Float64Array, percent: keyof typeof INTERVAL_LEVELS) {
  const [low, high] = INTERVAL_LEVELS[percent].map((level) => quantiles[QUANTILE_LEVELS.indexOf(level)]);
  return { low, median: quantiles[MEDIAN_INDEX], high };
}
