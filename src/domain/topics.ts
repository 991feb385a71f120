import type { Day } from './day.ts';

export const TOPIC_PRESETS = ['default', 'paper'] as const;
export const DEFAULT_TOPICS = 25;
export const SHOWN_WORDS = 25;

export interface TopicSettings {
  topics: number;
  preset: (typeof TOPIC_PRESETS)[number];
  seed: number;
  /** The last day whose documents the model may see. */
  until?: Day;
}

export interface WeightedWord {
  word: string;
  weight: number;
}

export interface TopicWords {
  /** From 1, and the same on every screen and in every export. */
  id: number;
  /** As shown by default: words that are both probable in the topic and rare outside it. */
  distinctive: WeightedWord[];
  probable: WeightedWord[];
}

export interface TopicScores {
  /** Mean NPMI of each topic's top 10 words. */
  coherence: number;
  /** The share of distinct words among all topics' top 25. */
  diversity: number;
  /** Their product. */
  quality: number;
}

export interface TopicMeasures {
  distinctive: TopicScores;
  probable: TopicScores;
  /** By document completion, on documents that were not trained on. Null if there are too few. */
  perplexity: number | null;
}

/** A trained or half-trained model as plain data: `header` is JSON, and the arrays are stored as bytes. */
export interface SavedModel<Header = unknown> {
  header: Header;
  arrays: Record<string, Float32Array>;
}

/** Each place's topics by week, softmax(η). */
export interface TopicCourses {
  placeIds: number[];
  /** Every week from the first to the last, by its Saturday. */
  weeks: Day[];
  /** [place][week][topic] */
  shares: Float32Array;
  /** [place][week]: how many documents there are. */
  documents: Int32Array;
}
