// Where gradient ascent starts: topics from NMF, refined by EM, and embeddings whose product gives them.
import { Matrix, solve } from 'ml-matrix';
import type { Corpus } from '../../domain/corpus.ts';
import { seededRandom, shuffle } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import { allocate, padded } from './algebra.ts';
import { guessMixtures, setTheta } from './encoder.ts';
import { factorise, type Factors } from './factorise.ts';
import { encoderSizes, loadBatch, MOST_IN_BATCH, type Network } from './network.ts';
import { slices } from './split.ts';
import { initialiseLstm } from './walk.ts';
import { LOG_VARIANCE_LIMIT, randomise } from './weights.ts';
import { addBetaGradient, columnTotals, computeBeta, explainBatch, normaliseBeta } from './words.ts';

export interface Embeddings {
  dimensions: number;
  /** [word][dimension] */
  vectors: Float32Array;
  found: Uint8Array;
}

const MOST_FACTORISED = 30_000;
const MOST_IN_PASS = 100_000;
const SHARPNESS = 1.6;
const EM_PASSES = 4;
/** Each word has this many imagined tokens, spread over the topics, so that rare words are not overfitted. */
const SMOOTHING = 2;

/** Yields true whenever `beta` holds topics worth showing. */
export function* start(
  network: Network,
  corpus: Corpus,
  training: Int32Array,
  seed: number,
  embeddings?: Embeddings,
): Generator<boolean | void> {
  const { shape, width, beta, betaGradient: assigned, frequencies } = network;
  const random = seededRandom(seed, 'start');
  const totals = new Float64Array(shape.words).fill(0.5);
  for (const document of training)
    for (let entry = corpus.offsets[document]; entry < corpus.offsets[document + 1]; entry++)
      totals[corpus.wordIds[entry]] += corpus.counts[entry];
  const tokens = sum(totals);
  frequencies.set(totals.map((total) => total / tokens));
  const sample = (size: number) => shuffle(training.slice(), random).subarray(0, size).sort();

  const factors = yield* factorise(
    corpus,
    sample(MOST_FACTORISED),
    shape.topics,
    embeddings ? 0 : shape.context,
    random,
  );
  setContext(network, embeddings ?? factors);
  beta.set(factors.topics);
  normaliseBeta(network);
  fillBeta(network, (at, word) => beta[at] + 0.1 * frequencies[word]);
  yield true;

  const flat = new Float32Array(MOST_IN_BATCH * shape.topics);
  for (let pass = 0; pass < EM_PASSES; pass++) {
    assigned.fill(0);
    for (const batch of slices(sample(MOST_IN_PASS), MOST_IN_BATCH)) {
      loadBatch(network, corpus, batch);
      setTheta(network, guessMixtures(network, flat.subarray(0, batch.length * shape.topics)).mean);
      explainBatch(network);
      addBetaGradient(network);
      yield;
    }
    for (let at = 0; at < assigned.length; at++) assigned[at] *= beta[at];
    if (pass < EM_PASSES - 1) sharpen(assigned, width);
    fillBeta(network, (at) => assigned[at] + SMOOTHING / shape.topics);
    yield true;
  }

  yield* embedTopics(network);
  assigned.fill(0);
  for (let row = 0; row < beta.length; row += width) {
    const total = sum(beta.subarray(row, row + width));
    for (let at = row; at < row + width; at++) network.projection[at] = beta[at] / total;
  }
  network.alphaLogVariance.fill(-LOG_VARIANCE_LIMIT);
  randomise(network.encoder, encoderSizes(shape), random);
  initialiseLstm(network, random);
}

function fillBeta(network: Network, weight: (at: number, word: number) => number): void {
  const { beta, width, shape } = network;
  for (let word = 0; word < shape.words; word++)
    for (let at = word * width; at < word * width + shape.topics; at++) beta[at] = weight(at, word);
  normaliseBeta(network);
}

/** The fixed part of ρ: a word's log frequency, then its embedding at unit length. A word without one has zeros. */
function setContext({ context, frequencies, shape }: Network, source: Embeddings | Factors): void {
  const [stride, sourceStride] = [padded(shape.context), 'rank' in source ? source.rank : source.dimensions];
  frequencies.forEach((frequency, word) => {
    context[word * stride] = Math.log(frequency * shape.words);
    if ('found' in source && !source.found[word]) return;
    const vector = source.vectors.subarray(word * sourceStride, word * sourceStride + shape.context - 1);
    const length = Math.hypot(...vector);
    if (length > 0)
      context.set(
        vector.map((value) => value / length),
        word * stride + 1,
      );
  });
}

/**
 * Regresses log β on the fixed part of ρ, and smooths the counts towards that fit, so that a rare word follows
 * the words whose embeddings are like its own. The trained part of ρ takes up what the fit leaves.
 */
function* embedTopics(network: Network): Generator<void> {
  const { shape, width, beta, alpha, topical, frequencies, betaGradient: assigned } = network;
  const stride = padded(shape.context);
  const { algebra, inputs, targets, gram, products } = allocate({
    inputs: network.context.length,
    targets: beta.length,
    gram: stride * stride,
    products: stride * width,
  });
  for (let word = 0; word < shape.words; word++) {
    const weight = (frequencies[word] * shape.words) ** 0.25;
    for (let at = word * stride; at < (word + 1) * stride; at++) inputs[at] = weight * network.context[at];
    for (let at = word * width; at < word * width + shape.topics; at++)
      targets[at] = weight * Math.log(beta[at] / frequencies[word]);
  }
  algebra.crossProduct(inputs, stride, inputs, stride, gram);
  yield;
  algebra.crossProduct(inputs, stride, targets, width, products);
  const ridge = Matrix.from1DArray(stride, stride, gram).add(Matrix.eye(stride, stride, 10));
  alpha.set(solve(ridge, Matrix.from1DArray(stride, width, products)).to1DArray(), width * width);
  for (let topic = 0; topic < shape.topics; topic++) {
    alpha[topic * width + topic] = 1;
    alpha[width * width + topic] += 1;
  }
  computeBeta(network);
  yield;
  const sizes = columnTotals(assigned, width);
  for (let row = 0; row < beta.length; row += width) {
    const total = sum(beta.subarray(row, row + width));
    for (let topic = 0, at = row; topic < shape.topics; topic++, at++) {
      const imagined = SMOOTHING * ((0.8 * beta[at]) / total + 0.2 / shape.topics);
      topical[at] = Math.log((assigned[at] + imagined) / (sizes[topic] + 1) / beta[at]);
    }
  }
  computeBeta(network);
}

/** Moves each word's tokens towards the topics that use it most, which steers EM to an optimum with distinct topics. */
function sharpen(assigned: Float32Array, width: number): void {
  for (let row = 0; row < assigned.length; row += width) {
    const counts = assigned.subarray(row, row + width);
    const raised = counts.map((count) => count ** SHARPNESS);
    const scale = sum(counts) / (sum(raised) || 1);
    counts.set(raised.map((count) => count * scale));
  }
}
