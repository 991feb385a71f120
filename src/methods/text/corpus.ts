import { NONE, type Corpus, type CorpusOptions } from '../../domain/corpus.ts';
import { sharedInt32 } from '../../domain/dataset.ts';
import type { Day } from '../../domain/day.ts';
import type { DocumentRecord } from '../../domain/document.ts';
import { cdcWeekOf, type DocumentBlock, type TermBlock } from '../../domain/collection.ts';
import { boilerplateTerms } from './boilerplate.ts';
import { Dictionary } from './dictionary.ts';
import { languageOf, otherLanguages, stopWordsOf } from './stop-words.ts';
import { chooseWords } from './vocabulary.ts';

export interface CorpusSource {
  terms: string[];
  /** Called twice, so that only one block need be in memory at a time. */
  blocks(): Iterable<DocumentBlock & TermBlock>;
  stopWords: ReadonlySet<string>;
  placeNames: Map<number, string>;
}

const MOST_SAMPLED = 1000;

function isKnown(day: Day, until: Day | undefined): boolean {
  return until === undefined || (day !== NONE && day <= until);
}

/** How many documents hold each term: in all, and counting a group of repeats once. The sample is spread evenly over the latter. */
function countDocuments({ terms, blocks }: CorpusSource, until: Day | undefined) {
  const inAll = new Int32Array(terms.length);
  const inOriginals = new Int32Array(terms.length);
  const counted = new Set<number>();
  let documents = 0;
  let sample: Int32Array[] = [];
  let stride = 1;
  for (const { days, originalIds, termIds, offsets, sequence } of blocks()) {
    const lastSeen = new Int32Array(termIds.length).fill(-1);
    const first = new Int32Array(termIds.length);
    const repeated = new Int32Array(termIds.length);
    for (let document = 0; document < days.length; document++) {
      if (!isKnown(days[document], until)) continue;
      documents++;
      const tally = counted.has(originalIds[document]) ? repeated : first;
      if (tally === first && counted.size % stride === 0) {
        const own = sequence.subarray(offsets[document], offsets[document + 1]);
        sample.push(new Int32Array(own).map((term) => termIds[term]));
        if (sample.length > MOST_SAMPLED)
          [sample, stride] = [sample.filter((_, at) => at % 2 === 0), 2 * stride];
      }
      counted.add(originalIds[document]);
      for (let at = offsets[document], end = offsets[document + 1]; at < end; at++) {
        const term = sequence[at];
        tally[term] += Number(lastSeen[term] !== document);
        lastSeen[term] = document;
      }
    }
    termIds.forEach((id, term) => {
      inOriginals[id] += first[term];
      inAll[id] += first[term] + repeated[term];
    });
  }
  return { inAll, inOriginals, documents, originals: counted.size, sample };
}

/** The stop words of every language in the sample, and the words of its boilerplate. */
function leftOut({ terms, stopWords }: CorpusSource, sample: Int32Array[]): Set<string> {
  const termsOf = (ids: Iterable<number>) => Array.from(ids, (id) => terms[id]);
  return new Set([
    ...stopWords,
    ...otherLanguages(sample.map(termsOf), stopWords).flatMap((language) => [...stopWordsOf(language)]),
    ...termsOf(boilerplateTerms(sample)),
  ]);
}

export function buildCorpus(source: CorpusSource, { until, words: given }: CorpusOptions = {}): Corpus {
  const { terms, placeNames } = source;
  const { inAll, inOriginals, documents, originals, sample } = countDocuments(source, until);
  const words = given ?? chooseWords(terms, inOriginals, originals, leftOut(source, sample));
  const idsByWord = new Map(words.map((word, id) => [word, id]));
  const wordOfTerm = Int32Array.from(terms, (term) => idsByWord.get(term) ?? -1);
  const entries = inAll.reduce((sum, count, term) => (wordOfTerm[term] < 0 ? sum : sum + count), 0);
  const corpus: Corpus = {
    words,
    documentIds: sharedInt32(documents),
    offsets: sharedInt32(documents + 1),
    wordIds: sharedInt32(entries),
    counts: new Uint8Array(new SharedArrayBuffer(entries)),
    placeIds: sharedInt32(documents),
    weeks: sharedInt32(documents),
    originalIds: sharedInt32(documents),
    placeNames,
  };
  const { wordIds, counts } = corpus;
  const firstOfGroup = new Map<number, number>();
  let row = 0;
  let entry = 0;
  for (const { firstId, days, placeIds, originalIds, termIds, offsets, sequence } of source.blocks()) {
    const wordOf = termIds.map((id) => wordOfTerm[id]);
    const entryOf = new Int32Array(termIds.length).fill(-1);
    for (let document = 0; document < days.length; document++) {
      if (!isKnown(days[document], until)) continue;
      const start = entry;
      for (let at = offsets[document], end = offsets[document + 1]; at < end; at++) {
        const term = sequence[at];
        if (wordOf[term] < 0) continue;
        if (entryOf[term] < start) wordIds[(entryOf[term] = entry++)] = wordOf[term];
        if (counts[entryOf[term]] < 255) counts[entryOf[term]]++;
      }
      // A group's first document may lie past `until`, so the first that is kept stands for it.
      if (!firstOfGroup.has(originalIds[document]))
        firstOfGroup.set(originalIds[document], firstId + document);
      corpus.originalIds[row] = firstOfGroup.get(originalIds[document])!;
      corpus.documentIds[row] = firstId + document;
      corpus.placeIds[row] = placeIds[document];
      corpus.weeks[row] = cdcWeekOf(days[document]);
      corpus.offsets[++row] = entry;
    }
  }
  return corpus;
}

/** The corpus that importing these documents would give, without a project. Ids count from 1. */
export function corpusOfTexts(
  documents: readonly (Pick<DocumentRecord, 'text'> & Partial<DocumentRecord>)[],
  options: CorpusOptions = {},
): Corpus {
  const texts = documents.map(({ text }) => text);
  const places = [...new Set(documents.flatMap(({ place }) => place ?? []))];
  const dictionary = new Dictionary();
  const encoded = dictionary.encode(texts);
  const block = {
    ...encoded,
    firstId: 1,
    days: Int32Array.from(documents, ({ day }) => day ?? NONE),
    placeIds: Int32Array.from(documents, ({ place }) => (place ? places.indexOf(place) + 1 : NONE)),
    originalIds: Int32Array.from(documents, (_, index) => index + 1),
  };
  return buildCorpus(
    {
      terms: dictionary.terms,
      blocks: () => [block],
      stopWords: stopWordsOf(languageOf(texts.slice(0, 500))),
      placeNames: new Map(places.map((name, index) => [index + 1, name])),
    },
    options,
  );
}
