import fc from 'fast-check';
import { expect, test } from 'vitest';
import { suggestName } from '../../../src/methods/topic-review/names.ts';
import {
  documentLengths,
  topicShares,
  typicalDocuments,
  weeklyShares,
} from '../../../src/methods/topic-review/reading.ts';
import { recommendTopics, sampleCorpus } from '../../../src/methods/topic-review/sweep.ts';

const ints = (...values: number[]) => Int32Array.from(values);

test('typical documents pass over near-duplicates and very short ones', () => {
  const corpus = { documentIds: ints(1, 2, 3, 4, 5), originalIds: ints(1, 1, 3, 4, 5) };
  const mixtures = Float32Array.from([0.8, 0.9, 0.99, 0.7, 0.1].flatMap((share) => [share, 1 - share]));
  const typical = typicalDocuments(corpus, mixtures, ints(50, 50, 2, 50, 50));
  expect(typical.map((list) => list.map(({ id }) => id))).toEqual([
    [2, 4, 5],
    [5, 4, 1],
  ]);
});

test('shares leave out documents without words, and an empty week is unknown', () => {
  const mixtures = Float32Array.of(1, 0, 0.5, 0.5, 0, 1);
  const lengths = ints(3, 3, 0);
  expect(topicShares(mixtures, lengths)).toEqual([0.75, 0.25]);
  const weekly = weeklyShares({ weeks: ints(2, 16, 9) } as any, mixtures, lengths, [2, 9, 16]);
  expect([...weekly]).toEqual([1, 0, NaN, NaN, 0.5, 0.5]);
});

test('a suggested name has each form of a word once', () => {
  const words = ['école', 'écoles', 'vaccine', 'vaccination', 'exams', 'term'];
  expect(suggestName({ distinctive: words.map((word) => ({ word, weight: 1 })) })).toBe(
    'École, vaccine, exams',
  );
});

test.each([
  [[0.2, 0.3, 0.25], 20, /the best of those tried\.$/],
  [[0.2, 0.297, 0.3], 20, /within 2%/],
  [[-0.3, -0.2, -0.1], 30, /more may be better/],
])('of qualities %j the sweep recommends %i topics', (qualities, topics, reason) => {
  const candidates = qualities.map((quality, index) => ({
    topics: 10 * (index + 1),
    measures: { distinctive: { quality } },
  }));
  expect(recommendTopics(candidates as any)).toEqual({
    recommended: topics,
    headline: expect.stringMatching(reason),
  });
});

test('a sample has the asked size, and each document keeps its words and place', () => {
  const ids = Int32Array.from({ length: 30 }, (_, id) => id);
  const corpus = {
    words: Array.from(ids, (id) => `word${id}`),
    documentIds: ids,
    offsets: ints(...ids, 30),
    wordIds: ids,
    counts: Uint8Array.from(ids, (id) => id + 1),
    placeIds: ids,
    weeks: ids,
    originalIds: ids,
    placeNames: new Map(),
  };
  const property = fc.property(fc.integer({ min: 1, max: 30 }), fc.nat(), (size, seed) => {
    const sample = sampleCorpus(corpus, size, seed);
    const chosen = [...sample.documentIds];
    expect(new Set(chosen).size).toBe(size);
    expect(Array.from(sample.wordIds, (word) => sample.words[word])).toEqual(chosen.map((id) => `word${id}`));
    expect([...documentLengths(sample)]).toEqual(chosen.map((id) => id + 1));
    expect([...sample.placeIds]).toEqual(chosen);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
