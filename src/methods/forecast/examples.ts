import type { Random } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import type { Features } from '../trees/index.ts';
import type { History } from './history.ts';

/** A place, by its index in the history, at a period whose value is known. */
export interface Moment {
  place: number;
  time: number;
}

export interface WeightedMoment extends Moment {
  weight: number;
}

/** A past moment and what followed it. */
export interface Example extends WeightedMoment {
  outcome: number;
}

/**
 * Past moments to learn from, weighted by (value + 1)^power because errors matter most where cases are many.
 * If there are more than `most`, a systematic sample in proportion to weight stands for them, which bounds the cost.
 */
export function pastMoments(
  { places }: History,
  { most, power, random }: { most: number; power: number; random: Random },
): WeightedMoment[] {
  let count = 0;
  const weights = places.map(({ values, last }) => {
    const own = new Float64Array(last);
    for (let time = 0; time < last; time++) {
      if (Number.isNaN(values[time])) continue;
      own[time] = (values[time] + 1) ** power;
      count++;
    }
    return own;
  });
  const spacing = count > most ? sum(weights.map(sum)) / most : 1;
  const moments: WeightedMoment[] = [];
  let reached = random() * spacing;
  for (const [place, own] of weights.entries()) {
    for (let time = 0; time < own.length; time++) {
      const weight = own[time];
      if (weight < spacing) {
        reached += weight;
        if (reached < spacing) continue;
        reached -= spacing;
      }
      moments.push({ place, time, weight: Math.max(weight, spacing) });
    }
  }
  return moments;
}

/** The mean from `start` to `end`, where period i spans i to i + 1. NaN unless all of it is known. */
function meanBetween(values: Float64Array, start: number, end: number): number {
  const rounding = 1e-9;
  let total = 0;
  for (let period = Math.floor(start + rounding); period < end - rounding; period++)
    total += values[period] * (Math.min(end, period + 1) - Math.max(start, period));
  return total / (end - start);
}

/** The moments for which the step that starts `lead` periods later is known. */
export function examplesAt({ places, width }: History, moments: WeightedMoment[], lead: number): Example[] {
  return moments
    .map(({ place, time, weight }) => {
      const start = time + 1 + lead;
      return { place, time, weight, outcome: meanBetween(places[place].values, start, start + width) };
    })
    .filter(({ outcome }) => !Number.isNaN(outcome));
}

/** Places rise and fall together, so evidence is counted in periods, not rows (Kish's effective sample size). */
export function effectivePeriods({ length }: History, examples: Example[]): number {
  const weights = new Float64Array(length);
  for (const { time, weight } of examples) weights[time] += weight;
  return sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2)) || 0;
}

/** Rows of features, laid out for the trees. */
export function tableOf(rows: number[][]): Features {
  const columns = rows[0].length;
  const values = new Float32Array(rows.length * columns);
  rows.forEach((features, row) =>
    features.forEach((value, column) => (values[column * rows.length + row] = value)),
  );
  return { values, rows: rows.length, columns };
}
