import { covarianceOf, symmetricEigen } from '../../numerics/linear-algebra.ts';
import type { Member } from '../member.ts';
import { principalAxis } from './components.ts';
import { EVERY_TRANSFORMATION, projectionMember, type Weights } from './projection.ts';

const MOST_STEPS = 200;
const TOLERANCE = 1e-4;

/** The most likely loadings Λ for noise variances Ψ, from the eigenvectors of Ψ^−½ Σ Ψ^−½, and the weights of E[factor | signals]. */
function factorsGiven(noise: number[], covariance: number[][], factors: number) {
  const spread = noise.map(Math.sqrt);
  const { values, vectors } = symmetricEigen(
    covariance.map((row, signal) => row.map((value, other) => value / (spread[signal] * spread[other]))),
  );
  const loadings = vectors.slice(0, factors).map((vector, factor) => {
    const strength = Math.sqrt(Math.max(values[factor] - 1, 0));
    return vector.map((value, signal) => value * strength * spread[signal]);
  });
  const weights = loadings.map((row, factor) =>
    row.map((loading, signal) => loading / (noise[signal] * Math.max(values[factor], 1))),
  );
  return { loadings, weights };
}

/** Maximum likelihood for Σ = ΛΛ′ + Ψ. Without `leastNoise` one signal can become the factor (a Heywood case). */
function factorWeights(covariance: number[][], factors: number, leastNoise: number): Weights {
  let noise = covariance.map((row, signal) => Math.max(row[signal] / 2, leastNoise));
  for (let step = 1; ; step++) {
    const { loadings, weights } = factorsGiven(noise, covariance, factors);
    const next = covariance.map((row, signal) =>
      Math.max(
        loadings.reduce((left, factor) => left - factor[signal] ** 2, row[signal]),
        leastNoise,
      ),
    );
    const settled = next.every((value, signal) => Math.abs(value - noise[signal]) < TOLERANCE * value);
    if (settled || step === MOST_STEPS) return principalAxis(weights, loadings);
    noise = next;
  }
}

// With fewer signals the model has more parameters than the covariance has entries.
export const FACTOR: Member[] = [
  { name: 'Factor analysis, 1 factor', factors: 1, leastSignals: 3, leastNoise: 0.005 },
  { name: 'Factor analysis, 1 factor, at least 10% noise', factors: 1, leastSignals: 3, leastNoise: 0.1 },
  { name: 'Factor analysis, 2 factors', factors: 2, leastSignals: 5, leastNoise: 0.02 },
].map(({ name, factors, leastSignals, leastNoise }, at) =>
  projectionMember({
    name,
    family: 'factor',
    transformations: at === 0 ? EVERY_TRANSFORMATION : ['levels', 'logs'],
    leastSignals,
    leastPeriods: 5,
    fit: (panel) => factorWeights(covarianceOf(panel), factors, leastNoise),
  }),
);
