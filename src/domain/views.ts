import type { Day } from './day.ts';
import type { Forecast, ForecastSettings } from './forecast.ts';
import type { RunRecord } from './project.ts';
import type { Comparison } from './score.ts';
import type { Repair, Signal } from './signal.ts';
import type { Step } from './step.ts';

export interface PlaceLabel {
  id: number;
  name: string;
  population: number | null;
  /** Places inside it report the signal too, so totals leave it out. */
  holdsOthers?: boolean;
}

/** New counts or levels by place and period. */
export interface SeriesTable {
  signal: Signal;
  step: Step;
  /** Ordered by name. */
  places: PlaceLabel[];
  /** The last day of each period. */
  days: Int32Array;
  /** [place][period]; NaN where any day of the period is unknown. */
  values: Float64Array;
}

/** What the Data screen shows of one signal. */
export interface SeriesOverview extends SeriesTable {
  /** The finding in words. */
  headline: string;
  /** [place][period]: how many reports end in the period. */
  reports: Uint8Array;
  /** By period, the sum over the places that are known; NaN if none is. */
  total: Float64Array;
  /** The signal does not add up, as with a temperature, so `total` is the places' mean. */
  averaged: boolean;
  /** By period, how many places are known. */
  knownPlaces: Int32Array;
  repairs: Repair[];
}

export interface ForecastRunSettings extends ForecastSettings {
  model: string;
  origin: Day;
}

export interface BacktestRunSettings extends ForecastSettings {
  models: string[];
  origins: Day[];
}

/** What the Forecasts screen shows of one forecast. */
export interface ForecastView {
  run: RunRecord<ForecastRunSettings>;
  headline: string;
  forecast: Forecast;
  /** The last day of each horizon. */
  targetDays: Day[];
  /** What was reported, in the forecast's steps, before the origin and after it. It holds every place forecast. */
  observed: SeriesTable;
}

export interface BacktestView {
  run: RunRecord<BacktestRunSettings>;
  comparison: Comparison;
}

/** One model's past forecasts for one place, to draw over what happened. */
export interface BacktestTrace {
  /** That place alone. */
  observed: SeriesTable;
  /** That place alone, one for each origin at which it was forecast. */
  forecasts: Forecast[];
}
