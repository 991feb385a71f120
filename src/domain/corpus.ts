import type { Day } from './day.ts';

/** Marks a document without a place or without a date. */
export const NONE = -(2 ** 31);

/** Documents as counts of words, in shared memory so that every worker reads one copy. */
export interface Corpus {
  /** Single, lower-case, unstemmed words. */
  words: string[];
  /** Rising. */
  documentIds: Int32Array;
  /** Document i has the entries from offsets[i] up to offsets[i + 1] of `wordIds` and `counts`. It may have none. */
  offsets: Int32Array;
  wordIds: Int32Array;
  /** At most 255. */
  counts: Uint8Array;
  placeIds: Int32Array;
  /** The Saturday that ends each document's CDC week. */
  weeks: Int32Array;
  /** The id of the first of a document's repeats and near-duplicates, which is its own id if it has none. */
  originalIds: Int32Array;
  /** Models know a place by its name, so that they work in other projects. */
  placeNames: Map<number, string>;
}

export interface CorpusOptions {
  /** Leaves out later documents, and undated ones, before the vocabulary is chosen. */
  until?: Day;
  /** A trained model's vocabulary. Without it, words are chosen by the paper's rules and the stop words. */
  words?: string[];
}
