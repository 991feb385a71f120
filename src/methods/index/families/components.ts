import { dot, symmetricEigen } from '../../numerics/linear-algebra.ts';
import { combine, type Weights } from './projection.ts';

export function leadingComponent(covariance: number[][]): Weights {
  return symmetricEigen(covariance).vectors[0];
}

/** Weights of uncorrelated series of variance 1, without those weaker than `leastShare` of the first. */
export function whitening(covariance: number[][], leastShare: number): Weights[] {
  const { values, vectors } = symmetricEigen(covariance);
  return vectors
    .filter((_, at) => values[at] > leastShare * values[0])
    .map((vector, at) => vector.map((weight) => weight / Math.sqrt(values[at])));
}

/** Of uncorrelated series with these weights and loadings, the mix that explains most of the signals' variance. */
export function principalAxis(weights: Weights[], loadings: number[][]): Weights {
  return combine(leadingComponent(loadings.map((row) => loadings.map((other) => dot(row, other)))), weights);
}
