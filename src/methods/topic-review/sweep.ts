import type { Corpus } from '../../domain/corpus.ts';
import { sharedInt32 } from '../../domain/dataset.ts';
import type { TopicSweep } from '../../domain/topic-views.ts';
import { formatNumber } from '../../domain/words.ts';
import { seededRandom } from '../numerics/random.ts';

/** A difference in quality that is too small to be worth more topics to name. */
const TOLERANCE = 0.02;

/** A simple random sample of the documents, in shared memory, with only the words that occur in it. */
export function sampleCorpus(corpus: Corpus, size: number, seed: number): Corpus {
  const total = corpus.documentIds.length;
  if (total <= size) return corpus;
  const random = seededRandom(seed, 'sweep');
  const chosen: number[] = [];
  for (let document = 0; document < total; document++)
    if (random() * (total - document) < size - chosen.length) chosen.push(document);
  const pick = (values: Int32Array) => {
    const picked = sharedInt32(size);
    chosen.forEach((document, position) => (picked[position] = values[document]));
    return picked;
  };
  const offsets = sharedInt32(size + 1);
  chosen.forEach((document, position) => {
    offsets[position + 1] = offsets[position] + corpus.offsets[document + 1] - corpus.offsets[document];
  });
  const wordIds = sharedInt32(offsets[size]);
  const counts = new Uint8Array(new SharedArrayBuffer(offsets[size]));
  chosen.forEach((document, position) => {
    const range = [corpus.offsets[document], corpus.offsets[document + 1]];
    wordIds.set(corpus.wordIds.subarray(...range), offsets[position]);
    counts.set(corpus.counts.subarray(...range), offsets[position]);
  });
  const used = [...new Set(wordIds)].sort((one, other) => one - other);
  const newIds = new Map(used.map((word, id) => [word, id]));
  wordIds.set(wordIds.map((word) => newIds.get(word)!));
  return {
    words: used.map((word) => corpus.words[word]),
    documentIds: pick(corpus.documentIds),
    offsets,
    wordIds,
    counts,
    placeIds: pick(corpus.placeIds),
    weeks: pick(corpus.weeks),
    originalIds: pick(corpus.originalIds),
    placeNames: corpus.placeNames,
  };
}

/** The fewest topics whose quality, for the words as shown, is within 2% of the best. Candidates come in rising order. */
export function recommendTopics(candidates: TopicSweep['candidates']) {
  const qualities = candidates.map(({ measures }) => measures.distinctive.quality);
  const best = Math.max(...qualities);
  const position = qualities.findIndex((quality) => quality >= best - TOLERANCE * Math.abs(best));
  const recommended = candidates[position].topics;
  const standing =
    qualities[position] === best ? 'the best of those tried' : 'within 2% of the best, with fewer topics';
  const edge =
    position === candidates.length - 1 ? ' It is also the most that were tried, so more may be better.' : '';
  const headline = `${recommended} topics are recommended: their quality, ${formatNumber(qualities[position])}, is ${standing}.${edge}`;
  return { recommended, headline };
}
