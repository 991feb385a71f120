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

export interface Comparison {
  /** Which model did best and by how much, in plain sentences; also when that is the baseline. */
  verdict: string;
  /** Null when no outcome is known yet. */
  bestModel: string | null;
  /** Best first. */
  overall: Scores[];
  byHorizon: (Scores & { horizon: number })[];
  byPlace: (Scores & { placeId: number; location: string })[];
}
