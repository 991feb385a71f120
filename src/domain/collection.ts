import { NONE } from './corpus.ts';
import { weekdayOf, type Day } from './day.ts';
import type { Label, LabelDecision } from './labels.ts';
import type { Place } from './place.ts';

/** A named set of documents. */
export interface CollectionSummary {
  id: number;
  name: string;
  /** The ISO 639-1 code of its stop words. */
  language: string;
  documents: number;
  firstDay: Day | null;
  lastDay: Day | null;
  /** Rises when its documents or its stop words change. */
  revision: number;
}

export interface StoredDocument {
  id: number;
  givenId: string;
  text: string;
  day: Day | null;
  placeId: number | null;
  /** The first of its repeats and near-duplicates; its own id if it has none. */
  originalId: number;
}

/** A run of documents with consecutive ids. A missing day or place is NONE. */
export interface DocumentBlock {
  firstId: number;
  days: Int32Array;
  placeIds: Int32Array;
  originalIds: Int32Array;
}

/** A run of documents as the terms that they hold, in order. */
export interface TermBlock {
  /** The dictionary's id of each term in the block. */
  termIds: Int32Array;
  /** Document i has the positions from offsets[i] up to offsets[i + 1] of `sequence`. */
  offsets: Int32Array;
  /** Indexes into `termIds`, which mostly fit in half the room of the ids themselves. */
  sequence: Uint16Array | Uint32Array;
}

export interface Coverage {
  documents: number;
  /** Documents that repeat an earlier one, exactly or nearly. */
  repeats: number;
  undated: number;
  unplaced: number;
  /** The Saturdays that end the CDC weeks, from the first with a document to the last. */
  weeks: Day[];
  /** Most documents first. A null id stands for the documents without a place. */
  places: { id: number | null; name: string; documents: number }[];
  /** [place][week] */
  counts: Int32Array;
}

export interface SearchResult {
  total: number;
  /** Newest first. */
  documents: (StoredDocument & { spans: { start: number; end: number }[] })[];
}

export interface StopWords {
  language: string;
  /** The user's own. */
  words: string[];
  /** The language's list. */
  builtIn: string[];
  languages: { code: string; name: string }[];
}

/** The Saturday that ends a day's CDC week. */
export function cdcWeekOf(day: Day): Day {
  return day === NONE ? NONE : day + 6 - weekdayOf(day);
}

/** What tells a later import that it has met a document before. */
export interface RepeatKeys {
  /** Of each document's id, day, place and text together. */
  fingerprints: BigUint64Array;
  /** MinHash of each text. */
  signatures: Uint16Array;
}

/** What an import's worker hands over to be stored. */
export interface NewBlock extends DocumentBlock, TermBlock, RepeatKeys {
  givenIds: string[];
  texts: string[];
  /** The terms that it adds to the collection's dictionary. */
  newTerms: string[];
}

/** What is known of an import once its last block is read. */
export interface AddedDocuments extends Pick<
  CollectionSummary,
  'language' | 'documents' | 'firstDay' | 'lastDay'
> {
  newPlaces: Place[];
  decisions: LabelDecision[];
  /** The collection's scheme, if the files brought labels that it lacked. */
  scheme?: Label[];
}
