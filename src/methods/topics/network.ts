import type { Corpus } from '../../domain/corpus.ts';
import { allocate, padded, type Sparse } from './algebra.ts';
import type { Shape } from './presets.ts';
import { lengthOf, type Sizes } from './weights.ts';

export const MOST_IN_BATCH = 256;

/** Reads η, the first guess and the log length; then the second layer; then the heads for mean and log variance. */
export const encoderSizes = ({ topics, hidden }: Shape): Sizes => [
  [2 * topics + 2, hidden],
  [hidden + 1, hidden],
  [hidden + 1, 2 * topics],
];

/** A week's projected words, its log number of documents and its log walk variance. */
export const weekInputs = (topics: number) => topics + 2;

/** The LSTM's layers, the first of which also reads the previous η; then the heads for level, gain and log variance. */
export const lstmSizes = ({ topics, memory, layers }: Shape): Sizes => [
  ...Array.from({ length: layers }, (_, index): Sizes[number] => [
    (index === 0 ? weekInputs(topics) + topics : memory) + memory + 1,
    4 * memory,
  ]),
  [weekInputs(topics) + memory + 1, 3 * topics],
];

/** The lengths of a trained model's arrays. Tables are [word][column], and α is [dimension][topic]. */
export function modelLengths(shape: Shape) {
  const width = padded(shape.topics);
  return {
    frequencies: shape.words,
    /** ρ is these two side by side. */
    topical: shape.words * width,
    context: shape.words * padded(shape.context),
    alpha: (width + padded(shape.context)) * width,
    /** The fixed projection through which the LSTM reads a week's words. */
    projection: shape.words * width,
    /** The encoder's first layer. */
    wordLayer: shape.words * shape.hidden,
    encoder: lengthOf(encoderSizes(shape)),
    lstm: lengthOf(lstmSizes(shape)),
  };
}

/** What a checkpoint holds besides. */
export function optimiserLengths(shape: Shape) {
  const { topical, alpha, wordLayer, encoder, lstm } = modelLengths(shape);
  return {
    alphaLogVariance: alpha,
    alphaLogVarianceMoments: 2 * alpha,
    alphaMoments: 2 * alpha,
    topicalMoments: 2 * topical,
    wordLayerMoments: 2 * wordLayer,
    encoderMoments: 2 * encoder,
    lstmMoments: 2 * lstm,
  };
}

/** A model's arrays and working space in one kernel memory. Pages that are never written cost nothing. */
export function createNetwork(shape: Shape, corpus?: Corpus) {
  const lengths = modelLengths(shape);
  const width = padded(shape.topics);
  const sizes =
    corpus?.offsets.subarray(1).map((end, document) => end - corpus.offsets[document]) ?? new Int32Array();
  const entries = sizes
    .sort()
    .subarray(-MOST_IN_BATCH)
    .reduce((total, size) => total + size, 0);
  const arrays = allocate(
    {
      ...lengths,
      ...optimiserLengths(shape),
      beta: lengths.topical,
      /** ∂ log likelihood / ∂β, summed over batches. */
      betaGradient: lengths.topical,
      topicalGradient: lengths.topical,
      alphaDraw: lengths.alpha,
      alphaGradient: lengths.alpha,
      alphaLogVarianceGradient: lengths.alpha,
      alphaTransposed: width * width,
      encoderGradient: lengths.encoder,
      lstmGradient: lengths.lstm,
      theta: MOST_IN_BATCH * width,
      thetaGradient: MOST_IN_BATCH * width,
      hidden: MOST_IN_BATCH * shape.hidden,
      wordGradient: shape.hidden,
      counts: entries,
      shares: entries,
      ratios: entries,
      sharesByWord: entries,
      tokens: MOST_IN_BATCH,
    },
    { offsets: MOST_IN_BATCH + 1, ids: entries, offsetsByWord: shape.words + 2, rowsByWord: entries },
  );
  return { ...arrays, shape, width, rows: 0 };
}

export type Network = ReturnType<typeof createNetwork>;

/** Makes `documents` the network's batch. `countsOf` replaces a document's counts. */
export function loadBatch(
  network: Network,
  corpus: Corpus,
  documents: Int32Array,
  countsOf?: (document: number) => Uint8Array,
): void {
  const { offsets, ids, counts, shares, tokens } = network;
  network.rows = documents.length;
  documents.forEach((document, row) => {
    const [from, to, first] = [corpus.offsets[document], corpus.offsets[document + 1], offsets[row]];
    const end = (offsets[row + 1] = first + to - from);
    ids.set(corpus.wordIds.subarray(from, to), first);
    counts.set(countsOf?.(document) ?? corpus.counts.subarray(from, to), first);
    let total = 0;
    for (let entry = first; entry < end; entry++) total += counts[entry];
    for (let entry = first; entry < end; entry++) shares[entry] = counts[entry] / Math.max(1, total);
    tokens[row] = total;
  });
}

/** The batch as a sparse matrix of the given entries. */
export const batchOf = ({ rows, offsets, ids }: Network, weights: Float32Array): Sparse => ({
  rows,
  offsets,
  ids,
  weights,
});
