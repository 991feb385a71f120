import { dot } from './linear-algebra.ts';

/** Solves A x = b by Gaussian elimination, which needs no pivoting as A is positive definite. Overwrites both. */
function solvePositiveDefinite(matrix: Float64Array[], vector: number[]): number[] {
  const size = vector.length;
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = pivot + 1; row < size; row++) {
      // Only the upper triangle is filled in.
      const factor = matrix[pivot][row] / matrix[pivot][pivot];
      for (let column = row; column < size; column++) matrix[row][column] -= factor * matrix[pivot][column];
      vector[row] -= factor * vector[pivot];
    }
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let column = row + 1; column < size; column++) vector[row] -= matrix[row][column] * vector[column];
    vector[row] /= matrix[row][row];
  }
  return vector;
}

export interface RegressionOptions {
  weights: ArrayLike<number>;
  /** The coefficients when there are no rows. */
  prior: readonly number[];
  /** Positive; it holds every coefficient to its prior. */
  penalty: number;
  /** An error larger than this counts by its size, not its square, so that outliers pull less. */
  threshold: number;
}

const REWEIGHTINGS = 4;

/** Huber regression with a ridge penalty towards prior coefficients, by iteratively reweighted least squares. */
export function robustRegression(
  rows: readonly number[][],
  targets: ArrayLike<number>,
  { weights, prior, penalty, threshold }: RegressionOptions,
): number[] {
  const size = prior.length;
  let coefficients = [...prior];
  for (let round = 0; round < REWEIGHTINGS; round++) {
    const matrix = prior.map((_, index) => new Float64Array(size).fill(penalty, index, index + 1));
    const vector = prior.map((value) => penalty * value);
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const error = Math.abs(targets[index] - dot(row, coefficients));
      const weight = weights[index] * Math.min(1, threshold / error);
      for (let first = 0; first < size; first++) {
        const weighted = weight * row[first];
        const products = matrix[first];
        vector[first] += weighted * targets[index];
        for (let second = first; second < size; second++) products[second] += weighted * row[second];
      }
    }
    coefficients = solvePositiveDefinite(matrix, vector);
  }
  return coefficients;
}
