import { clamp, median } from '../numerics/summaries.ts';
import type { Panel, Transformation } from './member.ts';
import { correlation, momentsOf, standardised, weightedSum, weightsOf } from './moments.ts';

/** Logs are taken of the height above a signal's lowest value; below this many deviations they are nearly linear. */
const LOG_OFFSET = 0.5;
/** What is kept each period of the changes that no weighted sum of the signals explains. Below 1, nothing drifts. */
const MEMORY = 0.8;
const RIDGE = 0.001;

export interface Transformed {
  /** What a member sees. */
  panel: Panel;
  /** The same before differencing, in the same units. */
  undifferenced: Panel;
  /** The levels or logs, on the scale that all signals share. */
  heights: Panel;
}

/** The signals' median in each period, which one broken signal cannot move far. */
export function consensusOf(panel: Panel): Float64Array {
  return panel[0].map((_, period) => median(panel.map((values) => values[period])));
}

/** One transformation, with the whole area's constants, and the way back from it to levels. A signal's standard deviation becomes its `trust`. */
export function fitTransformation(transformation: Transformation, levels: Panel, trust: number[]) {
  const logged = transformation === 'logs' || transformation === 'growth';
  const differenced = transformation === 'differences' || transformation === 'growth';
  const lowest = levels.map((values) => values.reduce((low, value) => Math.min(low, value)));
  // asinh is a logarithm that also takes zero, and places below the whole area's lowest value.
  const heightsOf = (panel: Panel) =>
    logged
      ? panel.map((values, signal) =>
          values.map((value) => Math.asinh((value - lowest[signal]) / LOG_OFFSET)),
        )
      : panel;
  const changesOf = (values: Float64Array) =>
    differenced ? values.map((value, period) => value - values[Math.max(0, period - 1)]) : values;
  const moments = heightsOf(levels).map((values, signal) => {
    const { centre, spread } = momentsOf(changesOf(values));
    return { centre, spread: spread / trust[signal] };
  });

  function apply(panel: Panel): Transformed {
    const heights = heightsOf(panel);
    return {
      heights,
      panel: heights.map((values, signal) => standardised(changesOf(values), moments[signal])),
      undifferenced: heights.map((values, signal) => standardised(values, moments[signal])),
    };
  }
  const training = apply(levels);
  const consensus = consensusOf(training.heights);
  const target = momentsOf(consensus);

  /** From a member's latent series for the whole area, the function that turns any area's into levels that rise with the signals. */
  function fitReturn(trained: Float64Array) {
    const weights = differenced ? weightsOf(trained, training.panel, RIDGE) : [];
    const { centre } = momentsOf(trained);
    const summed = (latent: Float64Array, { panel, undifferenced }: Transformed) => {
      if (!differenced) return latent;
      const explained = weightedSum(panel, weights);
      let rest = 0;
      return weightedSum(undifferenced, weights).map(
        (level, period) => level + (rest = MEMORY * rest + latent[period] - centre - explained[period]),
      );
    };
    const sums = summed(trained, training);
    const own = momentsOf(sums);
    const slope = (correlation(sums, consensus) < 0 ? -target.spread : target.spread) / own.spread;
    return (latent: Float64Array, transformed: Transformed) =>
      summed(latent, transformed).map((value, period) => {
        const height = target.centre + slope * (value - own.centre);
        if (!logged) return height;
        // A mean of logs lies among them. Outside, undoing the logarithm would blow a small error up.
        let [low, high] = [Infinity, -Infinity];
        for (const values of transformed.heights) {
          low = Math.min(low, values[period]);
          high = Math.max(high, values[period]);
        }
        return Math.sinh(clamp(height, low, high));
      });
  }
  return { apply, training, fitReturn };
}
