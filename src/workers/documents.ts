import type { Database } from 'better-sqlite3';
import { cdcWeekOf, type Coverage, type SearchResult, type StopWords } from '../domain/collection.ts';
import { NONE } from '../domain/corpus.ts';
import type { Day } from '../domain/day.ts';
import { Refusal } from '../domain/refusal.ts';
import { compareNames } from '../domain/words.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readBlocks, readDocuments, readTerms, termBlockReader } from '../main/store/read/documents.ts';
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

/** Ids by day. Sorting the days, and not the documents, keeps a page of a million quick. */
function findByDay(database: Database, query: Query, { collectionId, placeId, week }: Search) {
  const spellings = query.isEmpty ? [] : query.spellingsIn(readTerms(database, collectionId));
  const found = new Map<Day, number[]>();
  if (spellings.some((ids) => ids.length === 0)) return found;
  const termsOf = termBlockReader(database);
  for (const { firstId, days, placeIds } of readBlocks(database, collectionId)) {
    const isInCell = (document: number) =>
      (placeId === undefined || placeIds[document] === (placeId ?? NONE)) &&
      (week === undefined || cdcWeekOf(days[document]) === cdcWeekOf(week));
    const note = (document: number) => {
      if (!isInCell(document)) return;
      const ids = found.get(days[document]);
      if (ids) ids.push(firstId + document);
      else found.set(days[document], [firstId + document]);
    };
    if (query.isEmpty) for (let document = 0; document < days.length; document++) note(document);
    else if (days.some((_, document) => isInCell(document)))
      query.matchesIn(spellings, termsOf(firstId)).forEach(note);
  }
  return found;
}

export function search(input: Search): SearchResult {
  const { offset, limit } = input;
  const query = new Query(input.query);
  if (query.isEmpty && input.query.trim()) return { total: 0, documents: [] };
  return readProject(input.project, (database) => {
    const page: number[] = [];
    let total = 0;
    for (const [, ids] of [...findByDay(database, query, input)].sort(([one], [other]) => other - one)) {
      page.push(...ids.slice(Math.max(0, offset - total), Math.max(0, offset + limit - total)));
      total += ids.length;
    }
    return {
      total,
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
