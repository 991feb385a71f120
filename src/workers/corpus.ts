import type { Database } from 'better-sqlite3';
import type { Corpus, CorpusOptions } from '../domain/corpus.ts';
import { readStopWords, readTermBlocks, readTerms } from '../main/store/read/documents.ts';
import { readPlaceNames } from '../main/store/read/places.ts';
import { buildCorpus } from '../methods/text/corpus.ts';
import { stopWordsOf } from '../methods/text/stop-words.ts';

/** Those of the collection's language, and the user's own. */
export function loadStopWords(database: Database, collectionId: number): Set<string> {
  const { language, words } = readStopWords(database, collectionId);
  return new Set([...stopWordsOf(language), ...words]);
}

export function loadCorpus(database: Database, collectionId: number, options: CorpusOptions = {}): Corpus {
  const corpus = buildCorpus(
    {
      terms: readTerms(database, collectionId),
      blocks: () => readTermBlocks(database, collectionId),
      stopWords: loadStopWords(database, collectionId),
      placeNames: readPlaceNames(database),
    },
    options,
  );
  const used = new Set(corpus.placeIds);
  return { ...corpus, placeNames: new Map([...corpus.placeNames].filter(([id]) => used.has(id))) };
}
