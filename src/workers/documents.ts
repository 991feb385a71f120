import {
  cdcWeekOf,
  type Coverage,
  type DocumentBlock,
  type SearchResult,
  type StopWords,
} from '../domain/collection.ts';
import { NONE } from '../domain/corpus.ts';
import type { Day } from '../domain/day.ts';
import { Refusal } from '../domain/refusal.ts';
import { compareNames } from '../domain/words.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readBlocks, readDocuments, readTermBlocks, readTerms } from '../main/store/read/documents.ts';
import { readPlaceNames } from '../main/store/read/places.ts';
import { coverageOf } from '../methods/text/coverage.ts';
import { Query } from '../methods/text/search.ts';
import { LANGUAGES, stopWordsOf } from '../methods/text/stop-words.ts';
import { tokenise } from '../methods/text/tokenise.ts';

interface Collection {
  project: string;
  collectionId: number;
}

interface Search extends Collection {
  query: string;
  /** Null asks for the documents without a place. */
  placeId?: number | null;
  week?: Day;
  offset: number;
  limit: number;
}

export function coverage({ project, collectionId }: Collection): Coverage {
  return readProject(project, (database) =>
    coverageOf(readBlocks(database, collectionId), readPlaceNames(database)),
  );
}

export function search({
  project,
  collectionId,
  query: text,
  placeId,
  week,
  offset,
  limit,
}: Search): SearchResult {
  const query = new Query(text);
  if (query.isEmpty && text.trim()) return { total: 0, documents: [] };
  return readProject(project, (database) => {
    const ids: number[] = [];
    const foundDays: Day[] = [];
    const collect = ({ firstId, days, placeIds }: DocumentBlock, matches: (document: number) => boolean) =>
      days.forEach((day, document) => {
        if (placeId !== undefined && placeIds[document] !== (placeId ?? NONE)) return;
        if ((week !== undefined && cdcWeekOf(day) !== cdcWeekOf(week)) || !matches(document)) return;
        ids.push(firstId + document);
        foundDays.push(day);
      });
    if (query.isEmpty) for (const block of readBlocks(database, collectionId)) collect(block, () => true);
    else {
      const numbers = query.numbersOf(readTerms(database, collectionId));
      for (const block of readTermBlocks(database, collectionId))
        collect(block, query.matcher(numbers, block));
    }
    const page = [...ids.keys()]
      .sort((one, other) => foundDays[other] - foundDays[one])
      .slice(offset, offset + limit)
      .map((index) => ids[index]);
    return {
      total: ids.length,
      documents: readDocuments(database, page).map((document) => ({
        ...document,
        spans: query.spansIn(document.text),
      })),
    };
  });
}

/** A user's stop words as they occur in texts, beside the language's own. */
export function stopWords({ language, words }: { language: string; words: string[] }): StopWords {
  if (!LANGUAGES.includes(language))
    throw new Refusal(`There are no stop words for "${language}". Choose from ${LANGUAGES.join(', ')}.`);
  const names = new Intl.DisplayNames('en', { type: 'language' });
  return {
    language,
    words: [...new Set(words.flatMap(tokenise))].sort(),
    builtIn: [...stopWordsOf(language)].sort(),
    languages: LANGUAGES.map((code) => ({ code, name: names.of(code)! })).sort((one, other) =>
      compareNames(one.name, other.name),
    ),
  };
}
