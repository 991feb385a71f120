import type { CovariateCheck } from './covariates.ts';

/** Mean scores of one model over a set of forecasts whose outcome is known. */
export interface Scores {
  model: string;
  title: string;
  /** How many forecasts were scored. Every model is scored on the same ones. */
  count: number;
  wis: number;
  /** Total WIS over the baseline's; null where the baseline's is zero. */
  relativeWis: number | null;
  /** Errors of the median. */
  mae: number;
  rmse: number;
  /** Share of outcomes inside the central interval. */
  coverage50: number;
  coverage95: number;
}

/** One model's total WIS over another's, with its 95% interval from a block bootstrap over origins. */
export interface Margin {
  model: string;
  against: string;
  ratio: number;
  low: number;
  high: number;
}

export interface Calibration {
  model: string;
  title: string;
  /** At each quantile level, the share of outcomes that fell below that quantile. */
  points: { nominal: number; observed: number }[];
}

export interface Comparison {
  /** Whether each named covariate helped. */
  covariates?: CovariateCheck[];
  /** Which model did best and by how much, in plain sentences; also when that is the baseline. */
  verdict: string;
  /** Null when no outcome is known yet. */
  bestModel: string | null;
  /** How many origins were scored, and how many of them the bootstrap keeps together. */
  originCount: number;
  block: number;
  /** Each model against the baseline, and the best against the second. Empty with too few origins. */
  margins: Margin[];
  calibration: Calibration[];
  /** Best first. */
  overall: Scores[];
  byHorizon: (Scores & { horizon: number })[];
  byPlace: (Scores & { placeId: number; location: string })[];
}
