import { mean } from '../numerics/summaries.ts';

export interface Moments {
  centre: number;
  /** The standard deviation; 0 if the values differ only by rounding. */
  spread: number;
}

export function momentsOf(values: Float64Array): Moments {
  const centre = mean(values);
  const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
  return { centre, spread: spread > 1e-9 * Math.abs(centre) ? spread : 0 };
}

export function standardised(values: Float64Array, { centre, spread } = momentsOf(values)): Float64Array {
  return values.map((value) => (value - centre) / (spread || 1));
}

export function correlation(one: Float64Array, other: Float64Array): number {
  const scores = standardised(other);
  return mean(standardised(one).map((score, period) => score * scores[period]));
}

/** The moments of the values up to each period, by Welford's update. */
export function runningMoments(values: Float64Array): Moments[] {
  let centre = 0;
  let squares = 0;
  return Array.from(values, (value, period) => {
    const distance = value - centre;
    centre += distance / (period + 1);
    squares += distance * (value - centre);
    return { centre, spread: Math.sqrt(squares / (period + 1)) };
  });
}

/** Conditions a covariance matrix on the given variables, in place: row `given` then holds regression coefficients. */
export function sweep(matrix: number[][], given: number[]): number[][] {
  for (const pivot of given) {
    const row = matrix[pivot];
    const variance = row[pivot];
    for (let column = 0; column < row.length; column++) row[column] /= variance;
    for (const other of matrix) {
      if (other === row) continue;
      const factor = other[pivot];
      for (let column = 0; column < row.length; column++) other[column] -= factor * row[column];
    }
  }
  return matrix;
}

/** Ridge regression of a series on standardised columns. */
export function weightsOf(target: Float64Array, columns: readonly Float64Array[], ridge: number): number[] {
  const all = [...columns, target];
  const products = all.map((one, row) =>
    all.map(
      (other, column) =>
        mean(one.map((value, period) => value * other[period])) + (row === column ? ridge : 0),
    ),
  );
  return sweep(products, [...columns.keys()])
    .slice(0, -1)
    .map((row) => row[columns.length]);
}

export function weightedSum(columns: readonly Float64Array[], weights: number[]): Float64Array {
  const sums = new Float64Array(columns[0].length);
  columns.forEach((values, column) => {
    for (let period = 0; period < sums.length; period++) sums[period] += weights[column] * values[period];
  });
  return sums;
}
