import type { Day } from './day.ts';

/** One input of a model, as an epidemiologist would name it. */
export interface FeatureLabel {
  /** Its exact name, as in `linear_trend__attr_"slope"`. */
  name: string;
  /** As in "Slope of rain in neighbouring places, last 4 weeks". */
  words: string;
  signal: string;
  /** As in "4 weeks". */
  window: string;
  area: 'own' | 'neighbours';
}

/** How the model for one horizon was made, and what moved each of its forecasts. */
export interface HorizonExplanation {
  /** How many features were left after each step, from all of them to the chosen few. */
  funnel: { step: string; features: number }[];
  /** The cross-validation error of each trial of the trees' settings, in order. */
  trials: number[];
  treeSettings: Record<string, number>;
  /** `importance` is each feature's share of the trees' gain. */
  features: (FeatureLabel & { importance: number })[];
  places: PlaceExplanation[];
}

/** Amounts are in the signal's unit: the median is recentLevel + usualChange + the sum of the effects. */
export interface PlaceExplanation {
  placeId: number;
  /** What repeating the latest reports would give. */
  recentLevel: number;
  /** What the model expects of an average place and time. */
  usualChange: number;
  /** For each of the horizon's features, how far it pushed the median, by TreeSHAP. */
  effects: number[];
  /** For each feature, the share of training rows with a lower value; null if its value is unknown. */
  ranks: (number | null)[];
}

export interface Explanation {
  /** The day on which features were last chosen and the trees' settings tuned. */
  selectedOn: Day;
  /** One for each horizon, from the first. */
  horizons: HorizonExplanation[];
}
