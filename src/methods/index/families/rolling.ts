import { covarianceOf, dot } from '../../numerics/linear-algebra.ts';
import type { Member, Panel } from '../member.ts';
import { leadingComponent } from './components.ts';
import { multiply, project, projectionMember, varies, type Weights } from './projection.ts';

type Estimate = (window: Panel, covariance: number[][]) => Weights;

const FITS_PER_WINDOW = 7;

/** A component has no sign or scale of its own, so it takes those that best reproduce the anchor's series. */
function alignedWeights(window: Panel, anchor: Weights, estimate: Estimate): Weights {
  if (!varies(window)) return anchor;
  const covariance = covarianceOf(window);
  const weights = estimate(window, covariance);
  const loadings = multiply(covariance, weights);
  const slope = dot(loadings, anchor) / dot(loadings, weights);
  return weights.map((weight) => slope * weight);
}

/** anchor · m + w · (x − m), where m and w are the mean and the weights of the trailing window. */
function rollingLatent(anchor: Weights, panel: Panel, length: number, estimate: Estimate): Float64Array {
  const latent = project(anchor, panel);
  const stride = Math.ceil(length / FITS_PER_WINDOW);
  const totals = new Float64Array(panel.length);
  let previous = anchor;
  let next = anchor;
  for (let period = 0; period < latent.length; period++) {
    const start = period + 1 - length;
    for (let signal = 0; signal < panel.length; signal++)
      totals[signal] += panel[signal][period] - (start > 0 ? panel[signal][start - 1] : 0);
    if (start < 0) continue;
    if (start % stride === 0) {
      previous = next;
      const window = panel.map((series) => series.subarray(start, period + 1));
      next = alignedWeights(window, anchor, estimate);
    }
    // The weights glide to each new fit, so that refitting makes no step.
    const share = ((start % stride) + 1) / stride;
    for (let signal = 0; signal < panel.length; signal++) {
      const weight = previous[signal] + share * (next[signal] - previous[signal]);
      latent[period] += (weight - anchor[signal]) * (panel[signal][period] - totals[signal] / length);
    }
  }
  return latent;
}

/** What is fitted is the anchor: the first principal component of the whole period. */
export function rollingMember(
  title: string,
  family: Member['family'],
  length: number,
  estimate: Estimate,
): Member<Weights> {
  return {
    ...projectionMember({
      name: `Rolling ${title}, ${length} periods`,
      family,
      transformations: ['levels', 'logs'],
      leastSignals: 2,
      leastPeriods: length,
      fit: (panel) => leadingComponent(covarianceOf(panel)),
    }),
    latent: (anchor, panel) => rollingLatent(anchor, panel, length, estimate),
  };
}
