import type { Day } from '../../domain/day.ts';
import { QUANTILE_LEVELS, type ForecastSettings } from '../../domain/forecast.ts';
import { periodEdges } from '../../domain/step.ts';
import type { AsOfView } from '../series/as-of.ts';
import { observedValues } from '../series/resample.ts';

/** The mean, over quantile levels, of twice the pinball loss (Bracher and others 2021). */
export function weightedIntervalScore(
  observed: number,
  quantiles: ArrayLike<number>,
  levels: readonly number[] = QUANTILE_LEVELS,
): number {
  let loss = 0;
  for (let index = 0; index < levels.length; index++) {
    const error = observed - quantiles[index];
    loss += error * (error < 0 ? levels[index] - 1 : levels[index]);
  }
  return (2 * loss) / levels.length;
}

/**
 * Adds, at each level, how far the outcome counts as below that quantile. An outcome that equals several quantiles,
 * as zero often does, is spread evenly over their levels (the non-randomised PIT of Czado and others 2009).
 */
export function addSharesBelow(shares: Float64Array, observed: number, quantiles: Float64Array): void {
  const from = QUANTILE_LEVELS[quantiles.findLastIndex((value) => value < observed)] ?? 0;
  const to = QUANTILE_LEVELS[quantiles.findIndex((value) => value > observed)] ?? 1;
  QUANTILE_LEVELS.forEach((level, index) => {
    shares[index] += Math.min(1, Math.max(0, (level - from) / (to - from)));
  });
}

/** By place id, what happened at each horizon after `origin`, as far as the view knows. NaN is unknown. */
export function outcomesAfter(
  view: AsOfView,
  { signal, step, horizons }: ForecastSettings,
  origin: Day,
): Map<number, Float64Array> {
  const { places, signal: described } = view.signal(signal);
  const edges = periodEdges(origin, step, 0, horizons);
  return new Map(
    places.map((series) => [
      series.placeId,
      // The mean level of a step that is still running is not yet its outcome.
      observedValues(series, described.kind, edges).map((value, index) =>
        edges[index + 1] <= series.lastDay[series.lastDay.length - 1] ? value : NaN,
      ),
    ]),
  );
}
