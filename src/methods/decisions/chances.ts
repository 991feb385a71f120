import { LEAST_CHANCE, MOST_CHANCE } from '../../domain/decisions.ts';
import { QUANTILE_LEVELS } from '../../domain/forecast.ts';

const DUST = 1e-9;

/**
 * P(X > threshold), with the distribution function linear between the quantiles.
 * A count passes at the next whole number, so it is cut halfway there, clear of quantiles tied at the threshold.
 */
export function chanceAbove(quantiles: Float64Array, threshold: number, isCount: boolean): number {
  const cut = isCount ? Math.floor(threshold + DUST) + 0.5 : threshold;
  const below = quantiles.findLastIndex((quantile) => quantile <= cut);
  if (below < 0) return MOST_CHANCE;
  if (below === quantiles.length - 1) return LEAST_CHANCE;
  const share = (cut - quantiles[below]) / (quantiles[below + 1] - quantiles[below]);
  return 1 - (QUANTILE_LEVELS[below] + share * (QUANTILE_LEVELS[below + 1] - QUANTILE_LEVELS[below]));
}
