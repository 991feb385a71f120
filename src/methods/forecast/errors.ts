import { QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { weightedQuantiles } from '../numerics/summaries.ts';
import { fromLog, type Dynamics } from './dynamics.ts';
import type { Moment } from './examples.ts';
import { weeksIn } from './history.ts';

/** Unforeseen rises are larger than unforeseen falls, so the prior's upper tail is the longer. */
const SKEW = 0.06;

/** The size that an error is likely to have, from the place's recent swings, its count and the time ahead. */
export function scaleOf({ history, courses }: Dynamics, { place, time }: Moment, ahead: number): number {
  const { log, means, noise, volatility, spike } = courses[place];
  const swings = 0.5 * volatility[time] ** 2 + 1.4 * noise[time] ** 2 + 0.1 * spike[time] ** 2;
  const weeks = weeksIn(history, ahead);
  const variance = swings + 0.5 * Math.exp(-Math.max(log[time], means[1][time])) + 0.03 * weeks;
  // Near zero the logarithm is mostly its offset, which does not grow or swing.
  const count = Math.max(0, fromLog(Math.max(log[time], means[2][time])));
  return Math.sqrt((variance * (count + 0.5)) / (count + 6));
}

/**
 * Quantiles of past errors, made symmetric so that one wave's bias is not carried into the next.
 * They count for `trust`, and a skewed logistic prior for the rest.
 */
export function errorQuantiles(errors: number[], weights: number[], ahead: number, trust: number): number[] {
  const seen = weightedQuantiles(errors, weights, QUANTILE_LEVELS);
  return QUANTILE_LEVELS.map((level, index) => {
    const logit = Math.log(level / (1 - level));
    const prior = 0.5 * ahead ** 0.3 * (logit + SKEW * logit ** 2);
    return trust > 0 ? prior + trust * ((seen[index] - seen.at(-1 - index)!) / 2 - prior) : prior;
  });
}
