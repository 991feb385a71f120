import type { TopicSettings } from '../../domain/topics.ts';
import { padded } from './algebra.ts';

export const PRESETS = {
  default: {
    contextDimensions: () => 32,
    hidden: 64,
    memory: 32,
    layers: 1,
    batch: 256,
    rate: 2e-3,
    leastRate: 2e-5,
    patience: 1,
    /** Two passes over a large corpus. An epoch is at most 100,000 documents. */
    epochs: (documents: number) => Math.max(8, Math.ceil(documents / 50_000)),
    mostSteps: 12_000,
    fewestStepsInRound: 1,
  },
  paper: {
    contextDimensions: (topics: number) => 300 - topics,
    hidden: 800,
    memory: 200,
    layers: 3,
    batch: 128,
    rate: 1e-3,
    leastRate: 1e-7,
    patience: 10,
    epochs: () => 400,
    mostSteps: 30_000,
    fewestStepsInRound: 32,
  },
};

/** All that decides the sizes of a model's arrays. */
export interface Shape {
  words: number;
  topics: number;
  /** The dimensions of ρ that are fixed. It has one more for each topic, and those are trained. */
  context: number;
  /** Units in each of the encoder's two layers. */
  hidden: number;
  /** Units in each layer of the LSTM. */
  memory: number;
  layers: number;
}

export function shapeOf(
  words: number,
  { topics, preset }: Pick<TopicSettings, 'topics' | 'preset'>,
  context?: number,
): Shape {
  const { hidden, memory, layers, contextDimensions } = PRESETS[preset];
  return { words, topics, context: context ?? contextDimensions(topics), hidden, memory, layers };
}

/** The most memory that training takes, with the corpus and one checkpoint. `entries` counts each document's distinct words. */
export function estimateBytes(
  size: { documents: number; words: number; entries: number },
  settings: TopicSettings,
): number {
  const { topics, context, hidden } = shapeOf(size.words, settings);
  const floatsPerWord = 6 * hidden + 5 * padded(context) + 16 * padded(topics);
  return 300e6 + 5 * size.entries + 60 * size.documents + 4 * floatsPerWord * size.words;
}
