import type { WeightedWord } from './topics.ts';

export const CLASSIFIERS = ['default', 'topics', 'bow-linear', 'bow-feedforward'] as const;
export type ClassifierName = (typeof CLASSIFIERS)[number];

export const CLASSIFIER_TITLES: Record<ClassifierName, string> = {
  default: 'Topics, words and word parts (default)',
  topics: 'Topic mixtures + linear (the paper’s)',
  'bow-linear': 'Bag of words + linear',
  'bow-feedforward': 'Bag of words + feed-forward',
};

/** The result of `classify.run { train, on, model? }`. Collections are given by name. */
export interface Classification {
  model: ClassifierName;
  labels: string[];
  trainedOn: number;
  documents: number;
  /** The probabilities are stored and exported in so many parts. */
  pages: number;
  notes: string[];
}

export interface ClassifiedPage {
  documentIds: Int32Array;
  /** [document][label] */
  probabilities: Float32Array;
}

/** The result of `classify.heatMap { train }`: the paper's figure 5B. */
export interface TopicLabelHeatMap {
  modelId: number;
  labels: string[];
  /** The name is the user's, or else the topic's first words. */
  topics: { id: number; name: string }[];
  /** [topic][label]: the log-odds that a document wholly of this topic has, above an average document's. */
  weights: number[][];
}

/** The result of `classify.explain { train, documentId }`. Weights are in log-odds. */
export interface LabelExplanation {
  /** Null if there is too little text for topics. */
  modelId: number | null;
  /** The likeliest first. */
  labels: {
    name: string;
    /** By the default classifier, whose words these are. */
    probability: number;
    words: WeightedWord[];
    /** By the paper's classifier: the topic's share of the document times its weight in the heat map. */
    topics: { id: number; name: string; share: number; weight: number }[];
  }[];
}
