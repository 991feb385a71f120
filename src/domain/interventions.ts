import type { Day } from './day.ts';
import type { Split } from './label-comparison.ts';

/** From this probability on, a change of measures is called likely. */
export const LIKELY = 0.5;

export const SCORINGS = ['all', 'paper'] as const;
/** 'paper' scores only the country-weeks in which some measure changed. */
export type Scoring = (typeof SCORINGS)[number];

/** The input of `interventions.run`. Collections go by name. */
export interface TimelineSettings {
  /** The news. Defaults to the project's only collection. */
  on?: string;
  /** Labelled documents, for the models that transfer from them. */
  train?: string;
  countries?: string[];
  from?: Day;
  to?: Day;
  seed?: number;
}

/** The input of `interventions.compare`, which gives a LabelComparison. */
export interface InterventionComparisonSettings extends TimelineSettings {
  split?: Split;
  /** A day of the first test week of a forward split. */
  splitAt?: Day;
  scoring?: Scoring;
  seeds?: number;
}

/** What `interventions.view {}` gives for the latest run, or null before the first. */
export interface InterventionTimeline {
  runId: number;
  stale: boolean;
  model: 'default' | 'zero-shot' | 'no-text';
  /** The finding, and how it was reached, in words. */
  finding: string;
  method: string;
  labels: string[];
  places: { id: number; name: string }[];
  /** The Saturday that ends each week. */
  weeks: Day[];
  /** [place][week][label]. NaN where the model has nothing to go on. A week's own records are never an input. */
  probabilities: Float32Array;
  /** [place][week][label]: 1 where a tracker recorded a change. */
  recorded: Uint8Array;
  /** [place][week]: 0 is "no news". */
  documents: Int32Array;
  /** The week after the last, as [place][label]. Null without recorded measures to learn from. */
  next: { week: Day; probabilities: Float32Array; usesCases: boolean } | null;
}

/** What `interventions.cell { placeId, week, label }` gives (label by name): the paper's figure 7. */
export interface InterventionCell {
  place: string;
  week: Day;
  label: string;
  probability: number | null;
  recorded: boolean;
  documents: number;
  /** The label's probability and records in this place, for each of the timeline's weeks. */
  history: { week: Day; probability: number | null; recorded: boolean }[];
  /** Each topic's share of the week's news, its weight for the label, and their product; largest product first. */
  topics: {
    topic: number;
    name: string;
    /** Its share in each of the timeline's weeks; null without news. */
    course: (number | null)[];
    share: number;
    weight: number;
    contribution: number;
  }[];
  /** The week's articles that speak most for the label. */
  articles: { documentId: number; excerpt: string; probability: number }[];
}

// `interventions.export { path }` writes the latest timeline: Excel if the path ends in .xlsx, otherwise CSV.

/** A run's result, as JSON. A cell is numbered place × weeks + week. */
export interface StoredTimeline extends Pick<InterventionTimeline, 'model' | 'labels' | 'places' | 'weeks'> {
  /** The topic model. */
  modelId?: number;
  probabilities: (number | null)[];
  recorded: number[];
  /** By cell: 1 where a tracker covered it. */
  tracked: number[];
  documents: number[];
  /** [cell][topic] */
  shares: number[][];
  /** [topic][label] */
  topicWeights: number[];
  /** [cell][label]: pairs of a document's id and its probability. */
  articles: number[][][][];
  next: { week: Day; probabilities: number[]; usesCases: boolean } | null;
}
