import { scratch } from './buffers.ts';

/** A column with less than this share of its squared length outside the earlier ones depends on them. */
const DEPENDENT = 1e-24;

function product(matrix: Float64Array, one: number, other: number, rows: number): number {
  let total = 0;
  for (let row = 0; row < rows; row++) total += matrix[one + row] * matrix[other + row];
  return total;
}

/**
 * Modified Gram-Schmidt, in place, on a matrix stored by columns. It leaves an orthonormal basis in the
 * first columns and R, by rows, in `factor`, and returns the rank. A dependent column adds no row to R.
 */
function orthogonalise(matrix: Float64Array, rows: number, columns: number, factor: Float64Array): number {
  factor.fill(0);
  let rank = 0;
  for (let column = 0; column < columns; column++) {
    const start = column * rows;
    let explained = 0;
    for (let basis = 0; basis < rank; basis++) {
      const from = basis * rows;
      const weight = product(matrix, from, start, rows);
      for (let row = 0; row < rows; row++) matrix[start + row] -= weight * matrix[from + row];
      factor[basis * columns + column] = weight;
      explained += weight * weight;
    }
    const left = product(matrix, start, start, rows);
    if (rank === rows || left <= DEPENDENT * explained) continue;
    const norm = Math.sqrt(left);
    const scale = 1 / norm;
    for (let row = 0; row < rows; row++) matrix[rank * rows + row] = matrix[start + row] * scale;
    factor[rank++ * columns + column] = norm;
  }
  return rank;
}

const factorSpace = scratch();
const rowSpace = scratch();
const rowFactorSpace = scratch();
const solutionSpace = scratch();
const workSpace = scratch();

/**
 * Ordinary least squares. Flat and sparse windows make predictors collinear; the solution is then the
 * shortest one, as the pseudo-inverse gives. A fit lasts until the next one is made.
 */
export class LeastSquares {
  readonly #factor: Float64Array;
  readonly #predictors: number;
  readonly #fullRank: number;

  /** `matrix` holds the predictors and then the response, column by column, and is overwritten. */
  constructor(matrix: Float64Array, rows: number, predictors: number) {
    this.#predictors = predictors;
    this.#factor = factorSpace((predictors + 1) ** 2);
    this.#fullRank = orthogonalise(matrix, rows, predictors + 1, this.#factor);
  }

  /** The rank of the first `count` predictors. */
  rank(count: number): number {
    let rank = 0;
    for (let column = 0; column < count; column++)
      if (this.#factor[rank * (this.#predictors + 1) + column] !== 0) rank++;
    return rank;
  }

  /** The residual sum of squares of the fit to the first `count` predictors alone. */
  residualSquares(count: number): number {
    let total = 0;
    let left = 0;
    const rank = this.rank(count);
    for (let basis = 0; basis < this.#fullRank; basis++) {
      const square = this.#response(basis) ** 2;
      total += square;
      if (basis >= rank) left += square;
    }
    return left <= DEPENDENT * total ? 0 : left;
  }

  /** The coefficients, and the first diagonal entry of (XᵀX)⁺, which scales the first one's variance. */
  solve(): { coefficients: Float64Array; firstVariance: number } {
    const predictors = this.#predictors;
    const rank = this.rank(predictors);
    // With Rᵀ = QS, the pseudo-inverse of R is Q S⁻ᵀ.
    // The rows go in last first, so that at full rank Q only reorders them and no digits are lost.
    const basis = rowSpace(predictors * predictors);
    for (let row = 0; row < rank; row++)
      for (let column = 0; column < predictors; column++)
        basis[row * predictors + column] = this.#factor[(rank - 1 - row) * (predictors + 1) + column];
    const triangle = rowFactorSpace(rank * rank);
    orthogonalise(basis, predictors, rank, triangle);

    const work = workSpace(rank);
    const coefficients = solutionSpace(predictors).fill(0);
    for (let row = 0; row < rank; row++) {
      let value = this.#response(rank - 1 - row);
      for (let earlier = 0; earlier < row; earlier++) value -= triangle[earlier * rank + row] * work[earlier];
      work[row] = value / triangle[row * rank + row];
      for (let column = 0; column < predictors; column++)
        coefficients[column] += work[row] * basis[row * predictors + column];
    }
    let firstVariance = 0;
    for (let row = rank - 1; row >= 0; row--) {
      let value = basis[row * predictors];
      for (let later = row + 1; later < rank; later++) value -= triangle[row * rank + later] * work[later];
      work[row] = value / triangle[row * rank + row];
      firstVariance += work[row] ** 2;
    }
    return { coefficients, firstVariance };
  }

  #response(basis: number): number {
    return this.#factor[basis * (this.#predictors + 1) + this.#predictors];
  }
}
