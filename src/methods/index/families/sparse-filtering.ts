import { Refusal } from '../../../domain/refusal.ts';
import { covarianceOf, dot } from '../../numerics/linear-algebra.ts';
import { minimise, type Objective } from '../../numerics/minimise.ts';
import { randomNormal, type Random } from '../../numerics/random.ts';
import type { Member, Panel } from '../member.ts';
import { leadingComponent, principalAxis, whitening } from './components.ts';
import {
  combine,
  EVERY_TRANSFORMATION,
  multiply,
  project,
  projectionMember,
  type Weights,
} from './projection.ts';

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

/** Ngiam et al. 2011: the sum of the absolute features, scaled to length 1 by feature and then by period. */
export function sparsity(panel: Panel, features: number): Objective {
  const periods = panel[0].length;
  const rows = () => Array.from({ length: features }, () => new Float64Array(periods));
  const [linear, soft, slopes] = [rows(), rows(), rows()];
  const scales = new Float64Array(features);
  return (point) => {
    const filters = filtersOf(point, panel.length);
    for (let feature = 0; feature < features; feature++) {
      const series = project(filters[feature], panel, linear[feature]);
      const absolute = soft[feature];
      for (let at = 0; at < periods; at++) absolute[at] = Math.sqrt(series[at] * series[at] + SOFTNESS);
      scales[feature] = 1 / Math.sqrt(dot(absolute, absolute));
    }
    let value = 0;
    for (let at = 0; at < periods; at++) {
      let total = 0;
      let squares = 0;
      for (let feature = 0; feature < features; feature++) {
        const scaled = soft[feature][at] * scales[feature];
        total += scaled;
        squares += scaled * scaled;
      }
      const inverse = 1 / Math.sqrt(squares);
      value += total * inverse;
      const pull = total * inverse * inverse * inverse;
      for (let feature = 0; feature < features; feature++)
        slopes[feature][at] = inverse - pull * soft[feature][at] * scales[feature];
    }
    const gradient: number[] = [];
    for (let feature = 0; feature < features; feature++) {
      const slope = slopes[feature];
      const absolute = soft[feature];
      const series = linear[feature];
      const scale = scales[feature];
      const along = dot(slope, absolute) * scale * scale;
      for (let at = 0; at < periods; at++)
        slope[at] = scale * series[at] * (slope[at] / absolute[at] - along);
      for (const signal of panel) gradient.push(dot(slope, signal));
    }
    return { value, gradient };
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
