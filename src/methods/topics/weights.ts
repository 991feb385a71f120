import * as tf from '@tensorflow/tfjs-core';
import { randomNormal, type Random } from '../numerics/random.ts';
import { padded } from './algebra.ts';

/** The rows and columns of a network's matrices, which lie one after another in one array. */
export type Sizes = [rows: number, columns: number][];

const DROPOUT = 0.1;
export const LOG_VARIANCE_LIMIT = 10;

export const lengthOf = (sizes: Sizes) =>
  padded(sizes.reduce((total, [rows, columns]) => total + rows * columns, 0));

export function partsOf(values: Float32Array, sizes: Sizes): Float32Array[] {
  let end = 0;
  return sizes.map(([rows, columns]) => values.subarray(end, (end += rows * columns)));
}

export const matrix = (values: Float32Array, columns: number) =>
  tf.tensor2d(values, [values.length / columns, columns]);

export const tensorsOf = (values: Float32Array, sizes: Sizes) =>
  partsOf(values, sizes).map((part, index) => tf.tensor2d(part, sizes[index]));

export const valuesOf = (tensor: tf.Tensor) => tensor.dataSync<'float32'>();

export function writeTensors(tensors: tf.Tensor[], sizes: Sizes, values: Float32Array): void {
  partsOf(values, sizes).forEach((part, index) => part.set(valuesOf(tensors[index])));
}

/** Hidden layers start at random. The last matrix starts at zero, so an untrained network corrects nothing. */
export function randomise(values: Float32Array, sizes: Sizes, random: Random): void {
  partsOf(values, sizes)
    .slice(0, -1)
    .forEach((part, index) => {
      for (let at = 0; at < part.length; at++) part[at] = (2 * random() - 1) / Math.sqrt(sizes[index][0]);
    });
}

/** An affine layer on inputs side by side. The last row of `weights` is the bias. */
export function layer(inputs: tf.Tensor[], weights: tf.Tensor): tf.Tensor {
  return tf.matMul(tf.concat([...inputs, tf.ones([inputs[0].shape[0], 1])], 1), weights);
}

export function dropOut(values: tf.Tensor, random: Random | undefined): tf.Tensor {
  if (!random) return values;
  const kept = new Float32Array(values.size);
  for (let at = 0; at < kept.length; at++) if (random() >= DROPOUT) kept[at] = 1 / (1 - DROPOUT);
  return tf.mul(values, tf.tensor(kept, values.shape));
}

export const clipLogVariance = (values: tf.Tensor) =>
  tf.clipByValue(values, -LOG_VARIANCE_LIMIT, LOG_VARIANCE_LIMIT);

/** The reparametrised draw, mean + σ ε. */
export function draw(mean: tf.Tensor, logVariance: tf.Tensor, random: Random): tf.Tensor {
  const noise = new Float32Array(mean.size).map(() => randomNormal(random));
  return tf.add(mean, tf.mul(tf.exp(tf.mul(logVariance, 0.5)), tf.tensor(noise, mean.shape)));
}

/** KL(N(mean, exp(logVariance)) ‖ N(priorMean, priorVariance)), element by element. */
export function divergence(
  mean: tf.Tensor,
  logVariance: tf.Tensor,
  priorMean: tf.Tensor,
  priorVariance: tf.Tensor,
): tf.Tensor {
  const spread = tf.div(tf.add(tf.exp(logVariance), tf.square(tf.sub(mean, priorMean))), priorVariance);
  return tf.mul(tf.add(tf.sub(spread, logVariance), tf.sub(tf.log(priorVariance), 1)), 0.5);
}

export function softmaxInto(
  logits: Float32Array,
  first: number,
  length: number,
  out: Float32Array,
  at: number,
): void {
  let largest = -Infinity;
  let total = 0;
  for (let index = 0; index < length; index++) largest = Math.max(largest, logits[first + index]);
  for (let index = 0; index < length; index++)
    total += out[at + index] = Math.exp(logits[first + index] - largest);
  for (let index = 0; index < length; index++) out[at + index] /= total;
}
