import type { Corpus } from '../../domain/corpus.ts';
import type { SavedModel, TopicMeasures, TopicScores } from '../../domain/topics.ts';
import { mean, sum } from '../numerics/summaries.ts';
import { encode } from './encoder.ts';
import { complete, followWalk } from './infer.ts';
import { loadBatch, MOST_IN_BATCH, type Network } from './network.ts';
import { openModel } from './saved.ts';
import { shownCounts, slices, splitDocuments } from './split.ts';
import { wordsOfBeta } from './top-words.ts';
import type { Walk } from './walk.ts';
import { explainBatch, logLikelihood } from './words.ts';

const COHERENT_WORDS = 10;

/** Infers θ from a random half of each document's tokens, and scores the other half. */
export function* completionPerplexity(
  network: Network,
  walk: Walk,
  corpus: Corpus,
  documents: Int32Array,
): Generator<void, number> {
  let [total, tokens] = [0, 0];
  for (const batch of slices(documents, MOST_IN_BATCH)) {
    loadBatch(network, corpus, batch, (document) => shownCounts(corpus, document));
    encode(network, walk.etaOf(batch));
    loadBatch(network, corpus, batch, (document) =>
      shownCounts(corpus, document).map(
        (shown, entry) => corpus.counts[corpus.offsets[document] + entry] - shown,
      ),
    );
    explainBatch(network);
    total += logLikelihood(network);
    tokens += sum(network.tokens.subarray(0, batch.length));
    yield;
  }
  return Math.exp(-total / Math.max(1, tokens));
}

function countBits(bits: number): number {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Scores each topic's ranked words. NPMI is from co-occurrence in documents; a pair that never meets scores −1. */
export function scoreTopics(
  lists: string[][],
  { words, offsets, wordIds, documentIds }: Corpus,
): TopicScores {
  const documents = documentIds.length;
  const tops = lists.map((list) => list.slice(0, COHERENT_WORDS));
  const holders = new Map(tops.flat().map((word) => [word, new Int32Array(Math.ceil(documents / 32))]));
  const byId = words.map((word) => holders.get(word));
  for (let document = 0; document < documents; document++)
    for (let entry = offsets[document]; entry < offsets[document + 1]; entry++) {
      const bits = byId[wordIds[entry]];
      if (bits) bits[document >>> 5] |= 1 << (document & 31);
    }
  const together = (left: Int32Array, right: Int32Array) =>
    left.reduce((total, bits, at) => total + countBits(bits & right[at]), 0) / documents;
  const coherences = tops.map((top) => {
    const sets = top.flatMap((word) => holders.get(word) ?? []);
    const alone = sets.map((set) => together(set, set));
    return mean(
      sets.flatMap((left, first) =>
        sets.slice(0, first).map((right, second) => {
          const both = together(left, right);
          if (both === 0) return -1;
          return both === 1 ? 1 : Math.log(both / alone[first] / alone[second]) / -Math.log(both);
        }),
      ),
    );
  });
  const [coherence, diversity] = [mean(coherences), new Set(lists.flat()).size / lists.flat().length];
  return { coherence, diversity, quality: coherence * diversity };
}

export function measureTopics(model: SavedModel, corpus: Corpus): TopicMeasures {
  const network = openModel(model, corpus);
  const topics = wordsOfBeta(network, corpus.words);
  const score = (kind: 'distinctive' | 'probable') =>
    scoreTopics(
      topics.map((topic) => topic[kind].map(({ word }) => word)),
      corpus,
    );
  const { training, test } = splitDocuments(corpus);
  // η comes from the training documents alone, or it would carry the scored halves.
  const perplexity =
    test.length > 0
      ? complete(completionPerplexity(network, complete(followWalk(network, corpus, training)), corpus, test))
      : null;
  return { distinctive: score('distinctive'), probable: score('probable'), perplexity };
}
