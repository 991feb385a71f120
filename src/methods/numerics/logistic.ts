import { dot } from './linear-algebra.ts';

/** Row i has the entries from offsets[i] up to offsets[i + 1]. */
export interface SparseRows {
  width: number;
  offsets: Int32Array;
  ids: Int32Array;
  values: Float32Array | Float64Array;
}

/** [row][column] */
export interface DenseRows {
  width: number;
  values: Float32Array | Float64Array;
}

export type Rows = SparseRows | DenseRows;

export interface Logistic {
  coefficients: Float64Array;
  intercept: number;
}

export interface LogisticOptions {
  /** λ of Σ weight · cross-entropy + λ/2 ‖coefficients‖². It is scikit-learn's 1 / C. */
  penalty: number;
  weights?: ArrayLike<number>;
  /** Added to each row's logit. */
  offsets?: ArrayLike<number>;
  start?: Logistic;
  /** Newton steps, to stop short of convergence. */
  steps?: number;
}

/** Keeps the intercept finite when all marks are alike. */
const INTERCEPT_PENALTY = 1e-3;

export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));

export const crossEntropy = (logit: number, mark: number) =>
  Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - mark * logit;

export function sparseOf(rows: Rows): SparseRows {
  if ('ids' in rows) return rows;
  const { width, values } = rows;
  const offsets = new Int32Array(values.length / width + 1).map((_, row) => row * width);
  return { width, values, offsets, ids: new Int32Array(values.length).map((_, at) => at % width) };
}

function multiply({ offsets, ids, values }: SparseRows, vector: Float64Array, intercept: number) {
  const products = new Float64Array(offsets.length - 1);
  for (let row = 0; row < products.length; row++) {
    let total = intercept;
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) total += values[at] * vector[ids[at]];
    products[row] = total;
  }
  return products;
}

export function logitsOf(rows: Rows, { coefficients, intercept }: Logistic): Float64Array {
  return multiply(sparseOf(rows), coefficients, intercept);
}

/** Newton's method, with preconditioned conjugate gradients for each step. Marks may lie between 0 and 1. */
export function fitLogistic(given: Rows, marks: ArrayLike<number>, options: LogisticOptions): Logistic {
  const rows = sparseOf(given);
  const { width, offsets, ids, values } = rows;
  const { penalty, weights, start, steps = 50 } = options;
  const penalties = new Float64Array(width + 1).fill(penalty).fill(INTERCEPT_PENALTY, width);
  let point = new Float64Array(width + 1);
  if (start) point.set([...start.coefficients, start.intercept]);
  let logits = multiply(rows, point, point[width]).map((logit, row) => logit + (options.offsets?.[row] ?? 0));

  const penalised = (vector: Float64Array) => vector.map((value, at) => value * penalties[at]);
  const spread = (factors: Float64Array, totals: Float64Array, entries = values) => {
    for (let row = 0; row < factors.length; row++) {
      const factor = factors[row];
      totals[width] += factor;
      for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
        totals[ids[at]] += factor * entries[at];
    }
    return totals;
  };
  const lossAt = (vector: Float64Array, scores: Float64Array) =>
    scores.reduce(
      (loss, logit, row) => loss + (weights?.[row] ?? 1) * crossEntropy(logit, marks[row]),
      dot(vector, penalised(vector)) / 2,
    );

  const squares = values.map((value) => value * value);
  let loss = lossAt(point, logits);
  for (let step = 0; step < steps; step++) {
    const chances = logits.map(sigmoid);
    const curvatures = chances.map((chance, row) => (weights?.[row] ?? 1) * chance * (1 - chance));
    const errors = chances.map((chance, row) => (weights?.[row] ?? 1) * (chance - marks[row]));
    const residual = spread(errors, penalised(point));
    const diagonal = spread(curvatures, penalties.slice(), squares);
    const direction = residual.map((value, at) => value / diagonal[at]);
    const move = new Float64Array(width + 1);
    let size = dot(residual, direction);
    for (let round = 0, enough = size / 1000; round < 100 && size > enough; round++) {
      const bends = multiply(rows, direction, direction[width]);
      for (let row = 0; row < bends.length; row++) bends[row] *= curvatures[row];
      const bent = spread(bends, penalised(direction));
      const length = size / dot(direction, bent);
      const before = size;
      size = 0;
      for (let at = 0; at <= width; at++) {
        move[at] += length * direction[at];
        residual[at] -= length * bent[at];
        size += residual[at] ** 2 / diagonal[at];
      }
      for (let at = 0; at <= width; at++)
        direction[at] = residual[at] / diagonal[at] + (size / before) * direction[at];
    }
    const change = multiply(rows, move, move[width]);
    const before = loss;
    for (let length = 1; length > 1e-6 && loss === before; length /= 2) {
      const tried = point.map((value, at) => value - length * move[at]);
      const scores = logits.map((logit, row) => logit - length * change[row]);
      const reached = lossAt(tried, scores);
      if (reached < loss) [point, logits, loss] = [tried, scores, reached];
    }
    if (before - loss <= 1e-5 * loss) break;
  }
  return { coefficients: point.slice(0, width), intercept: point[width] };
}
