import { describeDay, type Day } from './day.ts';
import type { TopicCourses, TopicMeasures, TopicSettings, TopicWords } from './topics.ts';

export const FEWEST_TOPICS = 2;
export const MOST_TOPICS = 200;
/** The most numbers that describe a document's context in a saved model. */
export const WIDEST_CONTEXT = 10_000;
export const LONGEST_TOPIC_NAME = 200;
export const SWEPT_TOPICS = [10, 15, 20, 25, 35, 50];
export const TOPIC_MODEL_EXTENSION = 'epitopics';

export const BACKEND_TITLES = { native: 'native TensorFlow', wasm: 'WebAssembly' } as const;
export type TopicBackend = keyof typeof BACKEND_TITLES;

export interface EpochRecord {
  epoch: number;
  /** On the validation documents. */
  perplexity: number;
}

/** How a model was made, which travels with it when it is exported. */
export interface TopicModelOrigin {
  /** The name of the collection that it learnt from. */
  collection: string;
  /** That collection's revision and size at the time. */
  revision: number;
  documents: number;
  settings: TopicSettings;
  /** The file that its word embeddings came from. Null if they were learnt. */
  embeddings: { name: string; digest: string } | null;
  appVersion: string;
  backend: TopicBackend;
  createdAt: string;
}

export interface TopicModelRecord extends TopicModelOrigin {
  id: number;
  /** Null for an imported model. */
  collectionId: number | null;
  /** False if it was stopped, or is still training. It is usable as it stands. */
  finished: boolean;
  /** Of its training, from 0 to 1. */
  progress: number;
  /** Its collection has changed since, so its training can no longer be resumed. */
  stale: boolean;
}

/** What a person has said of a topic. Empty text is no name, or no theme. */
export interface TopicLabel {
  name: string;
  theme: string;
  noise: boolean;
}

export interface TopicView extends TopicWords, TopicLabel {
  /** Made from its words. */
  suggestedName: string;
  /** The label of the matching topic in an earlier model, until this one has a label of its own. */
  offered: (TopicLabel & { modelId: number; topic: number; similarity: number }) | null;
  /** Its mean share of the documents. Null until the model has been applied to them. */
  share: number | null;
}

/** A model's reading of one collection. */
export interface TopicApplication {
  collectionId: number;
  documents: number;
  /** Documents that have none of the model's words. */
  unread: number;
  /** The collection has changed since: `topics.apply` brings it up to date. */
  stale: boolean;
}

export interface TopicModelView {
  model: TopicModelRecord;
  topics: TopicView[];
  history: EpochRecord[];
  /** Null for a stopped model that has not been applied yet. */
  measures: TopicMeasures | null;
  application: TopicApplication | null;
}

export interface LiveTopics {
  jobId: number;
  /** Null while the documents are being loaded. */
  modelId: number | null;
  backend: TopicBackend | null;
  progress: number;
  /** Empty for the first moments. */
  topics: TopicWords[];
  history: EpochRecord[];
}

export interface TypicalArticle {
  id: number;
  givenId: string;
  /** Of a long article, only the beginning. */
  text: string;
  day: Day | null;
  place: string | null;
  /** The topic's share of the article. */
  share: number;
  /** Where the topic's probable and distinctive words stand in `text`. */
  spans: { word: string; start: number; end: number }[];
}

export interface TopicCoursesView extends TopicCourses {
  topics: number;
  /** In the order of `placeIds`. */
  placeNames: string[];
  /** [week][topic]: the mean mixture of all that week's documents, or NaN if it has none. */
  overall: Float32Array;
}

export interface TopicSweep {
  collectionId: number;
  preset: TopicSettings['preset'];
  seed: number;
  /** How many documents each model learnt from, and whether those were a sample. */
  documents: number;
  sampled: boolean;
  candidates: { topics: number; measures: TopicMeasures }[];
  recommended: number;
  /** The finding, in a sentence. */
  headline: string;
  stale: boolean;
}

/** What a model learnt from. */
export function describeSource({ collection, settings: { until } }: TopicModelOrigin): string {
  return until === undefined ? collection : `${collection} up to ${describeDay(until)}`;
}

/** Its number, and its name or else the suggested one. */
export function topicTitle({ id, name, suggestedName }: Pick<TopicView, 'id' | 'name' | 'suggestedName'>) {
  return `${id}. ${name || suggestedName}`;
}
