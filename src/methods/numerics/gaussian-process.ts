import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { dot } from './linear-algebra.ts';
import { mean, sum } from './summaries.ts';

export type Posterior = (point: number[]) => { mean: number; deviation: number };

const LENGTH_SCALES = [0.15, 0.3, 0.6, 1.2, 2.4];
const NOISE_VARIANCES = [1e-6, 0.01, 0.1];

/** The Matérn 5/2 kernel, as in Snoek and others (2012). */
function covariance(one: number[], other: number[], lengthScale: number): number {
  const distance = Math.sqrt(5 * sum(one.map((value, axis) => (value - other[axis]) ** 2))) / lengthScale;
  return (1 + distance + distance ** 2 / 3) * Math.exp(-distance);
}

/** Solves L x = b for a lower triangular L. */
function forwardSubstitute(lower: number[][], vector: number[]): number[] {
  const solved: number[] = [];
  vector.forEach((value, row) => solved.push((value - dot(solved, lower[row])) / lower[row][row]));
  return solved;
}

/** Regression on points of the unit cube. The length scale and noise are those of highest marginal likelihood. */
export function fitGaussianProcess(points: number[][], values: number[]): Posterior {
  const centre = mean(values);
  const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2))) || 1;
  const standardised = values.map((value) => (value - centre) / spread);
  const fits = LENGTH_SCALES.flatMap((lengthScale) =>
    NOISE_VARIANCES.map((noise) => {
      const kernel = new Matrix(
        points.map((one) => points.map((other) => covariance(one, other, lengthScale))),
      );
      kernel.add(Matrix.eye(points.length, points.length, noise));
      const lower = new CholeskyDecomposition(kernel).lowerTriangularMatrix.to2DArray();
      const whitened = forwardSubstitute(lower, standardised);
      const surprise = dot(whitened, whitened) / 2 + sum(lower.map((row, index) => Math.log(row[index])));
      return { lengthScale, lower, whitened, surprise };
    }),
  );
  const { lengthScale, lower, whitened } = fits.reduce((best, fit) =>
    fit.surprise < best.surprise ? fit : best,
  );
  return (point) => {
    const links = forwardSubstitute(
      lower,
      points.map((known) => covariance(known, point, lengthScale)),
    );
    return {
      mean: centre + spread * dot(links, whitened),
      deviation: spread * Math.sqrt(Math.max(1e-12, 1 - dot(links, links))),
    };
  };
}
