// q(θ | η, w): a two-layer network that corrects a first guess. Its first layer is sparse, outside tensors.
import * as tf from '@tensorflow/tfjs-core';
import type { Random } from '../numerics/random.ts';
import { adamStep } from './algebra.ts';
import { batchOf, encoderSizes, type Network } from './network.ts';
import {
  clipLogVariance,
  divergence,
  draw,
  dropOut,
  layer,
  matrix,
  softmaxInto,
  tensorsOf,
  valuesOf,
  writeTensors,
} from './weights.ts';
import { addBetaGradient, explainBatch, logLikelihood } from './words.ts';

const GUESS_STEPS = 8;
/** EM's steps are too short where topics share words. */
const OVERSHOOT = 1.5;

/** [document][topic] */
export interface Guess {
  mean: Float32Array;
  logVariance: Float32Array;
}

export function setTheta({ theta, rows, width, shape: { topics } }: Network, logits: Float32Array): void {
  for (let row = 0; row < rows; row++) softmaxInto(logits, row * topics, topics, theta, row * width);
}

/** Steps towards the mode of each document's posterior under β and N(η, I), with the curvature there. */
export function guessMixtures(network: Network, eta: Float32Array): Guess {
  const { theta, thetaGradient, tokens, rows, width } = network;
  const { topics } = network.shape;
  const mean = eta.slice();
  const logVariance = new Float32Array(eta.length);
  for (let step = 1; step <= GUESS_STEPS; step++) {
    setTheta(network, mean);
    explainBatch(network);
    for (let row = 0, at = 0; row < rows; row++)
      for (let topic = 0; topic < topics; topic++, at++) {
        const expected = tokens[row] * theta[row * width + topic];
        const assigned = theta[row * width + topic] * thetaGradient[row * width + topic];
        // At the mode, assigned − expected = mean − η. The logarithm makes a Newton step safe far from it.
        const pull = mean[at] - eta[at];
        const change = Math.log((assigned + 1 + Math.max(0, -pull)) / (expected + 1 + Math.max(0, pull)));
        mean[at] += step < GUESS_STEPS ? OVERSHOOT * change : change;
        if (step === GUESS_STEPS) logVariance[at] = -Math.log(1 + assigned / 2);
      }
  }
  return { mean, logVariance };
}

/** The first layer's output for the batch's words, then the dense matrices. */
function parametersOf(network: Network): tf.Tensor[] {
  const { algebra, shape, hidden, rows } = network;
  algebra.gather(batchOf(network, network.shares), network.wordLayer, shape.hidden, hidden);
  return [
    matrix(hidden.subarray(0, rows * shape.hidden), shape.hidden),
    ...tensorsOf(network.encoder, encoderSizes(shape)),
  ];
}

function posterior(
  network: Network,
  [words, first, second, heads]: tf.Tensor[],
  eta: Float32Array,
  guess: Guess,
  random?: Random,
) {
  const { topics } = network.shape;
  const prior = matrix(eta, topics);
  const guessed = matrix(guess.mean, topics);
  const lengths = matrix(network.tokens.slice(0, network.rows).map(Math.log1p), 1);
  const lower = tf.relu(tf.add(words, layer([prior, guessed, lengths], first)));
  const upper = dropOut(tf.relu(layer([lower], second)), random);
  const [shift, spread] = tf.split(layer([upper], heads), 2, 1);
  return {
    prior,
    mean: tf.add(guessed, shift),
    logVariance: clipLogVariance(tf.add(matrix(guess.logVariance, topics), spread)),
  };
}

/** Sets `theta` to the softmax of the batch's posterior means. */
export function encode(network: Network, eta: Float32Array): void {
  const guess = guessMixtures(network, eta);
  tf.tidy(() => setTheta(network, valuesOf(posterior(network, parametersOf(network), eta, guess).mean)));
}

/**
 * The batch's terms of the ELBO, from one draw of θ. Adds to `betaGradient`, and leaves the gradients of
 * −ELBO per document in `encoderGradient` and, for the first layer's output, in `hidden`.
 */
export function documentGradients(network: Network, eta: Float32Array, guess: Guess, random: Random) {
  const { rows, width, shape } = network;
  const result = { logLikelihood: 0, divergence: 0, means: new Float32Array(eta.length) };
  const loss = (...parameters: tf.Tensor[]) => {
    const { prior, mean, logVariance } = posterior(network, parameters, eta, guess, random);
    const logits = draw(mean, logVariance, random);
    const penalty = tf.sum(divergence(mean, logVariance, prior, tf.scalar(1)));
    setTheta(network, valuesOf(logits));
    explainBatch(network);
    addBetaGradient(network);
    result.logLikelihood = logLikelihood(network);
    result.divergence = valuesOf(penalty)[0];
    result.means.set(valuesOf(mean));
    // The likelihood enters through its gradient, which the sparse kernel has found.
    const slopes = tf.slice(
      matrix(network.thetaGradient.subarray(0, rows * width), width),
      [0, 0],
      [rows, shape.topics],
    );
    return tf.div(tf.sub(penalty, tf.sum(tf.mul(tf.softmax(logits), slopes))), rows);
  };
  tf.tidy(() => {
    const [words, ...dense] = tf.grads(loss)(parametersOf(network));
    network.hidden.set(valuesOf(words));
    writeTensors(dense, encoderSizes(shape), network.encoderGradient);
  });
  return result;
}

/** Visits each word of the batch, with the gradient of its row of the first layer in `wordGradient`. */
export function eachWordGradient(network: Network, visit: (word: number) => void): void {
  const {
    algebra,
    rows,
    offsets,
    ids,
    shares,
    offsetsByWord: starts,
    rowsByWord,
    sharesByWord,
    shape,
  } = network;
  // A counting sort, after which a word's entries run from starts[word] to starts[word + 1].
  starts.fill(0);
  for (let entry = 0; entry < offsets[rows]; entry++) starts[ids[entry] + 2]++;
  for (let word = 2; word < starts.length; word++) starts[word] += starts[word - 1];
  for (let row = 0; row < rows; row++)
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const at = starts[ids[entry] + 1]++;
      rowsByWord[at] = row;
      sharesByWord[at] = shares[entry];
    }
  for (let word = 0; word < shape.words; word++) {
    if (starts[word] === starts[word + 1]) continue;
    const column = { rows: 1, offsets: starts.subarray(word), ids: rowsByWord, weights: sharesByWord };
    algebra.gather(column, network.hidden, shape.hidden, network.wordGradient);
    visit(word);
  }
}

export function updateEncoder(network: Network, rate: number, count: number): void {
  const { algebra, encoderGradient, wordLayer, wordLayerMoments, wordGradient, shape } = network;
  const step = adamStep(rate, count, encoderGradient);
  algebra.adam(network.encoder, network.encoderMoments, encoderGradient, step);
  eachWordGradient(network, (word) =>
    algebra.adam(wordLayer, wordLayerMoments, wordGradient, step, word * shape.hidden),
  );
}
