import { weekdayOf } from '../../domain/day.ts';
import type { Series } from '../../domain/signal.ts';
import { mean, sum } from '../numerics/summaries.ts';

const RECENT_DAYS = 84;
/** A place's own pattern counts for half once it rests on this many weeks. */
const OWN_WEEKS = 4;
/** A day on which offices are closed must not be divided by zero. */
const LEAST_FACTOR = 0.02;

/** For each weekday, the weighted sum of its ratios to the mean of the week around it, and the sum of the weights. */
function weekdayRatios({ firstDay, lastDay, value }: Series): { ratios: number[]; weights: number[] } {
  const ratios = Array<number>(7).fill(0);
  const weights = Array<number>(7).fill(0);
  for (let report = Math.max(3, value.length - RECENT_DAYS); report < value.length - 3; report++) {
    if (lastDay[report + 3] - firstDay[report - 3] !== 6) continue;
    const level = mean(value.subarray(report - 3, report + 4));
    if (level <= 0) continue;
    // Small counts say little about the pattern.
    const weight = Number.isInteger(value[report]) ? level / (level + 10) : 1;
    ratios[weekdayOf(lastDay[report])] += (weight * value[report]) / level;
    weights[weekdayOf(lastDay[report])] += weight;
  }
  return { ratios, weights };
}

/** Each place's factors from Sunday to Saturday, with a mean of 1: its own pattern, shrunk towards that of all places. */
export function weekdayFactors(places: Series[]): number[][] {
  const own = places.map(weekdayRatios);
  const common = Array.from(
    { length: 7 },
    (_, day) =>
      (0.5 + sum(own.map(({ ratios }) => ratios[day]))) / (0.5 + sum(own.map(({ weights }) => weights[day]))),
  );
  return own.map(({ ratios, weights }) => {
    const factors = common.map((factor, day) =>
      Math.max(LEAST_FACTOR, (ratios[day] + OWN_WEEKS * factor) / (weights[day] + OWN_WEEKS)),
    );
    return factors.map((factor) => factor / mean(factors));
  });
}
