import { MEDIAN_INDEX, QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { sum } from '../numerics/summaries.ts';
import type { PlaceHistory } from './history.ts';

const RECENT_PERIODS = 26;

/** The recent share of periods with a case, under Jeffreys' prior. The cases expected in a period are at least that. */
export function leastRate({ values, last }: PlaceHistory): number {
  const recent = values.subarray(Math.max(0, last + 1 - RECENT_PERIODS), last + 1).filter(Number.isFinite);
  return (sum(recent.map((value) => Math.min(1, value))) + 0.5) / (recent.length + 1);
}

/** Errors learnt among zeros are too small to reach one case, so upper quantiles are raised to a Poisson count's. */
export function allowingRareCases(quantiles: number[], expected: number): number[] {
  let count = 0;
  let chance = Math.exp(-expected);
  let reached = chance;
  return quantiles.map((quantile, index) => {
    if (index <= MEDIAN_INDEX) return quantile;
    while (reached < QUANTILE_LEVELS[index]) reached += chance *= expected / ++count;
    return Math.max(quantile, count);
  });
}
