import { Refusal } from '../../../domain/refusal.ts';
import { loadKernel } from '../../numerics/kernel.ts';
import { covarianceOf, dot } from '../../numerics/linear-algebra.ts';
import { minimise, type Objective } from '../../numerics/minimise.ts';
import { randomNormal, type Random } from '../../numerics/random.ts';
import type { Member, Panel } from '../member.ts';
import { leadingComponent, principalAxis, whitening } from './components.ts';
import { combine, EVERY_TRANSFORMATION, multiply, projectionMember, type Weights } from './projection.ts';
import kernelBytes from './sparsity.generated.ts';

const MOST_STEPS = 40;
/** |f| is taken as √(f² + SOFTNESS). A sharper corner rewards filters that cancel the epidemic to reach zero. */
const SOFTNESS = 1e-2;
/** The length of the random part of a starting filter, beside the first principal component's 1. */
const SCATTER = 0.5;
/** Sparse features can all be noise. Their mix must explain this share of what the first principal component does. */
const LEAST_EXPLAINED = 0.75;
const MOST_STARTS = 3;

function filtersOf(point: number[], signals: number): Weights[] {
  return Array.from({ length: point.length / signals }, (_, at) =>
    point.slice(at * signals, (at + 1) * signals),
  );
}

interface Kernel {
  start(
    panel: number,
    present: number,
    scratch: number,
    signals: number,
    features: number,
    periods: number,
    softness: number,
  ): void;
  evaluate(filters: number, gradient: number): number;
}

const allocate = loadKernel<Kernel>(kernelBytes);

/**
 * Ngiam et al. 2011: the sum of the absolute features, scaled to length 1 by feature and then by period.
 * The objective is valid until the next call, which takes over its memory.
 */
export function sparsity(panel: Panel, features: number): Objective {
  const padded = 4 * Math.ceil(panel[0].length / 4);
  const { kernel, rows, present, scratch, filters, gradient } = allocate({
    rows: [Float32Array, panel.length * padded],
    present: [Float32Array, padded],
    scratch: [Float32Array, features * (3 * padded + 1)],
    filters: [Float32Array, features * panel.length],
    gradient: [Float32Array, features * panel.length],
  });
  panel.forEach((series, signal) => rows.set(series, signal * padded));
  present.fill(1, 0, panel[0].length);
  kernel.start(
    rows.byteOffset,
    present.byteOffset,
    scratch.byteOffset,
    panel.length,
    features,
    padded,
    SOFTNESS,
  );
  return (point) => {
    filters.set(point);
    const value = kernel.evaluate(filters.byteOffset, gradient.byteOffset);
    return { value, gradient: point.map((_, at) => gradient[at]) };
  };
}

/** The features' absolute values lose rise and fall, so the latent series mixes the linear features instead. */
function mixOf(filters: Weights[], covariance: number[][]): Weights {
  const between = filters.map((filter) => multiply(filters, multiply(covariance, filter)));
  const axes = whitening(between, 1e-9).map((axis) => combine(axis, filters));
  return principalAxis(
    axes,
    axes.map((axis) => multiply(covariance, axis)),
  );
}

function explainedVariance(weights: Weights, covariance: number[][]): number {
  const loadings = multiply(covariance, weights);
  return dot(loadings, loadings) / dot(loadings, weights);
}

function sparseWeights(panel: Panel, features: number, random: Random): Weights {
  const covariance = covarianceOf(panel);
  const leading = leadingComponent(covariance);
  const enough = LEAST_EXPLAINED * explainedVariance(leading, covariance);
  const objective = sparsity(panel, features);
  for (let attempt = 0; attempt < MOST_STARTS; attempt++) {
    const start = Array.from({ length: features }, () =>
      leading.map((weight) => weight + (SCATTER * randomNormal(random)) / Math.sqrt(panel.length)),
    ).flat();
    const weights = mixOf(filtersOf(minimise(objective, start, MOST_STEPS), panel.length), covariance);
    if (explainedVariance(weights, covariance) >= enough) return weights;
  }
  throw new Refusal('Its features miss most of what the signals share.');
}

export const SPARSE_FILTERING: Member[] = [2, 3, 4].map((features) =>
  projectionMember({
    name: `Sparse filtering, ${features} features`,
    family: 'sparse',
    transformations: features === 3 ? EVERY_TRANSFORMATION : ['levels', 'logs'],
    leastSignals: features,
    leastPeriods: 10,
    fit: (panel, random) => sparseWeights(panel, features, random),
  }),
);
