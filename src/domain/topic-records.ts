import type { Day } from './day.ts';
import type { EpochRecord, TopicLabel } from './topic-views.ts';
import type { SavedModel, TopicWords } from './topics.ts';

/** A model as it stands at one moment of its training. */
export interface TopicSnapshot {
  weights: SavedModel;
  /** Null once there is nothing to resume. */
  checkpoint: SavedModel | null;
  finished: boolean;
  progress: number;
  words: TopicWords[];
  history: EpochRecord[];
}

export type LabelledTopic = TopicLabel & { topic: number };

/** The small part of a model's reading of a collection, worked out once so that views need not go through the mixtures. */
export interface ReadingHeader {
  /** Of the collection. */
  revision: number;
  documents: number;
  unread: number;
  /** By topic. */
  shares: number[];
  typical: { id: number; share: number }[][];
  placeIds: number[];
  placeNames: string[];
  weeks: Day[];
}

export interface StoredMixtures {
  /** Rising. */
  documentIds: Int32Array;
  /** How many of each document's words the model knows. With none, its mixture is only that of its place and week. */
  lengths: Int32Array;
  /** [document][topic] */
  mixtures: Float32Array;
}

export interface Reading {
  header: ReadingHeader;
  arrays: StoredMixtures & {
    courseShares: Float32Array;
    courseDocuments: Int32Array;
    overall: Float32Array;
  };
}

/** What a training thread tells the main one while it works. */
export type TrainingMessage =
  { preview: Pick<TopicSnapshot, 'progress' | 'words' | 'history'> } | { snapshot: TopicSnapshot };

/** Places in the shared flags by which the two threads steer each other. */
export const TRAINING_FLAGS = { stop: 0, saving: 1 } as const;
