import { Refusal } from '../../../domain/refusal.ts';
import { covarianceOf, dot, symmetricEigen } from '../../numerics/linear-algebra.ts';
import { mean } from '../../numerics/summaries.ts';
import type { Member, Panel } from '../member.ts';
import { combine, project } from './projection.ts';

/** The trace test's 5% points with a free constant, for 1 to 12 common trends (MacKinnon, Haug and Michelis). */
const CRITICAL_TRACES = [
  3.8415, 15.4943, 29.7961, 47.8545, 69.8189, 95.7542, 125.6185, 159.529, 197.3772, 239.2468, 285.1402,
  334.9795,
];
/** A direction with less than this share of the variance only repeats the others. */
const NEGLIGIBLE = 1e-9;
const PERIODS_PER_VARIABLE = 2;

/** The lower Cholesky factor. A variable that the earlier ones explain gets a column of zeros. */
function choleskyFactor(matrix: Float64Array[]): Float64Array[] {
  const size = matrix.length;
  const cells = new Float64Array(size * size);
  const factor = matrix.map((_, index) => cells.subarray(index * size, (index + 1) * size));
  factor.forEach((row, index) => {
    for (let column = 0; column < index; column++) {
      const pivot = factor[column][column];
      if (pivot === 0) continue;
      const earlier = factor[column];
      let rest = matrix[index][column];
      for (let at = 0; at < column; at++) rest -= row[at] * earlier[at];
      row[column] = rest / pivot;
    }
    const left = matrix[index][index] - dot(row, row);
    if (left > NEGLIGIBLE * matrix[index][index]) row[index] = Math.sqrt(left);
  });
  return factor;
}

const products = (rows: Float64Array[]) => rows.map((row) => rows.map((other) => dot(row, other)));

function changesOf(signal: Float64Array): Float64Array {
  const changes = signal.slice(1);
  for (let period = 0; period < changes.length; period++) changes[period] -= signal[period];
  return changes;
}

/** The lower triangle of the covariance of the earlier changes (oldest first), the changes and the levels before. */
function laggedCovariance(panel: Panel, lags: number): Float64Array[] {
  const width = panel.length;
  const rows = panel[0].length - 1 - lags;
  const changes = panel.map(changesOf);
  const variables: Float64Array[] = [];
  for (let start = 0; start <= lags; start++)
    variables.push(...changes.map((signal) => signal.subarray(start, start + rows)));
  variables.push(...panel.map((signal) => signal.subarray(lags, lags + rows)));

  const sums = variables.map((_, row) => new Float64Array(row + 1));
  for (let row = 0; row < variables.length; row++)
    for (let column = 0; column <= row; column++) {
      const left = variables[row];
      const right = variables[column];
      // The same pair one period earlier differs only in its first and last terms.
      const slides = column >= width && row < variables.length - width;
      let sum = slides
        ? sums[row - width][column - width] - variables[row - width][0] * variables[column - width][0]
        : 0;
      for (let at = slides ? rows - 1 : 0; at < rows; at++) sum += left[at] * right[at];
      sums[row][column] = sum;
    }
  const means = variables.map((variable) => mean(variable));
  for (let row = 0; row < variables.length; row++)
    for (let column = 0; column <= row; column++)
      sums[row][column] = sums[row][column] / rows - means[row] * means[column];
  return sums;
}

/**
 * Johansen's reduced-rank regression of changes on levels, given a constant and `lags` earlier changes.
 * `traces[r]` tests a rank of r. `directions` from the rank on span what is orthogonal to the cointegrating vectors.
 */
export function johansen(panel: Panel, lags: number) {
  const width = panel.length;
  const rows = panel[0].length - 1 - lags;

  // One factorisation does both regressions. Past the lags' columns, the levels' rows are [E F],
  // with S11 = E E' + F F' and S10 S00⁻¹ S01 = E E'.
  const levels = choleskyFactor(laggedCovariance(panel, lags))
    .slice(-width)
    .map((row) => row.subarray(lags * width));
  const root = choleskyFactor(products(levels).map((row) => new Float64Array(row)));
  if (root.some((row, index) => row[index] === 0))
    throw new Refusal('Cointegration needs signals that do not follow exactly from their own changes.');
  const whitened = levels.map((row) => row.slice(0, width));
  root.forEach((row, index) => {
    const known = project(row.with(index, 0), whitened);
    whitened[index] = whitened[index].map((value, at) => (value - known[at]) / row[index]);
  });
  const { values, vectors } = symmetricEigen(products(whitened));

  const terms = values.map((value) => -rows * Math.log(Math.max(Number.EPSILON, 1 - value)));
  const traces = terms.map((_, rank) => terms.slice(rank).reduce((sum, term) => sum + term));
  const accepted = traces.findIndex((trace, rank) => trace < CRITICAL_TRACES[width - rank - 1]);
  return {
    traces,
    rank: accepted < 0 ? width : accepted,
    directions: vectors.map((vector) => Float64Array.from(root, (row) => dot(row, vector))),
  };
}

/** Gram–Schmidt. */
function orthonormal(directions: Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (let rest of directions) {
    for (const unit of basis) rest = project([1, -dot(rest, unit)], [rest, unit]);
    basis.push(project([1 / Math.sqrt(dot(rest, rest))], [rest]));
  }
  return basis;
}

/** Kasa's common trend: the weights of greatest variance among those orthogonal to every cointegrating vector. */
function trendWeights(panel: Panel, lags: number): number[] {
  if (panel.length < 2) throw new Refusal('Cointegration needs at least 2 signals.');
  const periodsPerSignal = PERIODS_PER_VARIABLE * (lags + 2);
  const affordable = Math.floor((panel[0].length - 1 - lags) / periodsPerSignal);
  if (affordable < 2)
    throw new Refusal(`This cointegration model needs at least ${2 * periodsPerSignal + 1 + lags} periods.`);
  const { values, vectors } = symmetricEigen(covarianceOf(panel));
  if (!(values[0] > NEGLIGIBLE)) throw new Refusal('Cointegration needs signals that change.');

  // Rotating changes nothing in Johansen's method, and lets repeated or surplus directions be left out.
  const axes = vectors
    .filter((_, index) => values[index] > NEGLIGIBLE * values[0])
    .slice(0, Math.min(affordable, CRITICAL_TRACES.length));
  const components = axes.map((axis) => project(axis, panel));
  const { rank, directions } = johansen(components, lags);
  // Waves that come and go can test as stationary; the most persistent direction then stands for the trend.
  const basis = orthonormal(directions.slice(Math.min(rank, axes.length - 1)));
  const [leading] = symmetricEigen(covarianceOf(basis.map((unit) => project(unit, components)))).vectors;
  return combine([...project(leading, basis)], axes);
}

const cointegration = (lags: number): Member<number[]> => ({
  name: `Cointegration, ${lags} ${lags === 1 ? 'lag' : 'lags'}`,
  family: 'cointegration',
  // Changes have no trend to share.
  transformations: ['levels', 'logs'],
  fit: (panel) => trendWeights(panel, lags),
  latent: project,
});

export const COINTEGRATION: Member[] = [1, 2, 4, 7].map(cointegration);
