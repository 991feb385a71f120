import { sigmoid } from '../numerics/logistic.ts';

export interface Row {
  columns: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** A linear model of articles, which learns from the labels of whole bags of them. */
export interface PooledModel {
  /** 'mean' averages the articles' probabilities (equation 13). 'odds' adds their odds, so one telling article is enough. */
  pooling: 'mean' | 'odds';
  /** [column][label] */
  weights: Float64Array;
  biases: Float64Array;
}

const STEPS = 50;
export const logitOf = (probability: number) => Math.log((probability + 1e-6) / (1 - probability + 1e-6));
export const denseRow = (values: ArrayLike<number>): Row => ({
  columns: Int32Array.from(values, (_, column) => column),
  values,
});

/** A model of the topics that has learnt nothing. */
export function blankModel({ labels }: { labels: string[] }, { topics }: { topics: number }): PooledModel {
  return {
    pooling: 'mean',
    weights: new Float64Array(topics * labels.length),
    biases: new Float64Array(labels.length),
  };
}

function rowLogits({ weights, biases }: PooledModel, { columns, values }: Row, out: Float64Array) {
  const labels = biases.length;
  for (let label = 0; label < labels; label++) out[label] = biases[label];
  for (let entry = 0; entry < columns.length; entry++) {
    const start = columns[entry] * labels;
    const value = values[entry];
    for (let label = 0; label < labels; label++) out[label] += weights[start + label] * value;
  }
  return out;
}

/** Leaves each row's probability or odds in `parts`. The caller keeps both, since allocating would cost more than pooling. */
function pool(model: PooledModel, bag: Row[], parts: Float64Array[], total: Float64Array): Float64Array {
  total.fill(0);
  const isMean = model.pooling === 'mean';
  for (let row = 0; row < bag.length; row++) {
    const part = rowLogits(model, bag[row], (parts[row] ??= total.slice()));
    for (let label = 0; label < total.length; label++)
      total[label] += part[label] = isMean ? sigmoid(part[label]) : Math.exp(Math.min(30, part[label]));
  }
  for (let label = 0; label < total.length; label++)
    total[label] /= isMean ? bag.length || 1 : 1 + total[label];
  return total;
}

/** Each label's probability; 0 for an empty bag. */
export const predictBag = (model: PooledModel, bag: Row[]) =>
  pool(model, bag, [], new Float64Array(model.biases.length));

/** The weights of the columns that occur, and the biases after them. Most of a large vocabulary stays where it starts. */
function movingParameters(bags: Row[][], width: number, labels: number): Int32Array {
  const occurs = new Uint8Array(width + 1).fill(1, width);
  for (const { columns } of bags.flat()) for (let at = 0; at < columns.length; at++) occurs[columns[at]] = 1;
  const columns = Int32Array.from(occurs.keys()).filter((column) => occurs[column]);
  const moving = new Int32Array(columns.length * labels);
  for (let at = 0; at < moving.length; at++)
    moving[at] = columns[Math.floor(at / labels)] * labels + (at % labels);
  return moving;
}

/** Minimises cross-entropy + penalty / 2 × |weights − start|² by Adam, with a falling rate. */
export function fitPooled(
  start: PooledModel,
  bags: Row[][],
  marks: Uint8Array[],
  penalty: number,
): PooledModel {
  const labels = start.biases.length;
  const size = start.weights.length;
  const all = new Float64Array(size + labels);
  const model = { ...start, weights: all.subarray(0, size), biases: all.subarray(size) };
  model.weights.set(start.weights);
  model.biases.set(start.biases);
  const [gradient, first, second] = [0, 1, 2].map(() => new Float64Array(all.length));
  const parts: Float64Array[] = [];
  const pooled = new Float64Array(labels);
  const isMean = start.pooling === 'mean';
  const moving = movingParameters(bags, size / labels, labels);
  for (let step = 1; step <= STEPS; step++) {
    bags.forEach((bag, index) => {
      pool(model, bag, parts, pooled);
      for (let row = 0; row < bag.length; row++) {
        const { columns, values } = bag[row];
        const slope = parts[row];
        for (let label = 0; label < labels; label++) {
          const p = pooled[label];
          const share = isMean
            ? (slope[label] * (1 - slope[label])) / (bag.length * p * (1 - p) + 1e-12)
            : (slope[label] * (1 - p)) / (p + 1e-12);
          gradient[size + label] += slope[label] = (p - marks[index][label]) * share;
        }
        for (let entry = 0; entry < columns.length; entry++) {
          const at = columns[entry] * labels;
          const value = values[entry];
          for (let label = 0; label < labels; label++) gradient[at + label] += slope[label] * value;
        }
      }
    });
    const rate = (0.4 * (1 - (step - 1) / STEPS)) / (1 - 0.7 ** step);
    const warmth = 1 - 0.95 ** step;
    for (let index = 0; index < moving.length; index++) {
      const at = moving[index];
      const slope = gradient[at] + (at < size ? penalty * (all[at] - start.weights[at]) : 0);
      gradient[at] = 0;
      if (slope === 0) continue;
      first[at] = 0.7 * first[at] + 0.3 * slope;
      second[at] = 0.95 * second[at] + 0.05 * slope * slope;
      all[at] -= (rate * first[at]) / (Math.sqrt(second[at] / warmth) + 0.1);
    }
  }
  return model;
}
