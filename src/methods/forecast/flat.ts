import { QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { coveringEdges, STEP_DAYS } from '../../domain/step.ts';
import type { Random } from '../numerics/random.ts';
import { sizeQuantiles } from '../numerics/size-quantiles.ts';
import { resample } from '../series/resample.ts';
import type { Forecaster } from './forecaster.ts';
import { collectQuantiles } from './history.ts';

interface FlatPlace {
  lastValue: number;
  /** Past one-step changes and their negatives, in order. */
  changes: Float64Array;
  /** Steps from the last report to the origin. */
  gap: number;
}

const PATHS = 2000;
/** With fewer past changes than this, it may be chance that none moved. */
const FEW_CHANGES = 4;
/** Sizes of an assumed change, in standard deviations: the middles of the fifths of a half-normal distribution. */
const ASSUMED_SIZES = [0.13, 0.39, 0.67, 1.04, 1.64];

/** Stands in for a history too short to show a change: 30% of the level, and a count's own noise. */
function assumedChanges(level: number, wholeCounts: boolean): number[] {
  const deviation = Math.sqrt((0.3 * level) ** 2 + (wholeCounts ? Math.abs(level) + 1 : 0));
  return ASSUMED_SIZES.map((size) => size * deviation);
}

/** Evenly spaced points of (0, 1) in random order, which stand for uniform draws with less noise. */
function stratifiedDraws(random: Random): Float64Array {
  const draws = new Float64Array(PATHS);
  for (let index = 0; index < PATHS; index++) {
    const other = Math.floor(random() * (index + 1));
    draws[index] = draws[other];
    draws[other] = (index + 0.5) / PATHS;
  }
  return draws;
}

const quantilesOfSizes = sizeQuantiles(
  PATHS,
  QUANTILE_LEVELS.map((level) => Math.abs(2 * level - 1)),
);

/** Quantiles of a distribution that is symmetric about zero, from the sizes of a sample of it. */
function symmetricQuantiles(sample: Float64Array): number[] {
  return quantilesOfSizes(sample).map((size, index) => Math.sign(QUANTILE_LEVELS[index] - 0.5) * size);
}

/** The changes and their negatives, in order. */
function mirrored(changes: number[]): Float64Array {
  const both = new Float64Array(2 * changes.length);
  const sizes = both.subarray(changes.length);
  changes.forEach((change, index) => (sizes[index] = Math.abs(change)));
  sizes.sort();
  for (let rank = 0; rank < sizes.length; rank++) both[sizes.length - 1 - rank] = -sizes[rank];
  return both;
}

/** Quantiles of the summed changes at each horizon. A gap of part of a step lies between two whole numbers of draws. */
function walkQuantiles({ changes, gap }: FlatPlace, horizons: number, draws: Float64Array[]): number[][] {
  const sums = new Float64Array(PATHS);
  const after: number[][] = [];
  for (let step = 0; step < Math.ceil(gap) + horizons; step++) {
    const drawn = draws[step];
    for (let path = 0; path < PATHS; path++) sums[path] += changes[Math.floor(drawn[path] * changes.length)];
    if (step >= Math.floor(gap)) after.push(symmetricQuantiles(sums));
  }
  const part = gap % 1;
  return after
    .slice(0, horizons)
    .map((row, horizon) =>
      row.map((low, level) => low + part * (after[horizon + Math.ceil(part)][level] - low)),
    );
}

/** The baseline of the CDC's forecast hubs: a random walk whose steps are the place's past changes, up or down. */
export const flat: Forecaster<FlatPlace[]> = {
  name: 'flat',
  title: 'No change',
  description: 'The baseline: the last value carries on, with intervals from past changes.',
  cost: 1,

  fit({ view, history, settings: { signal, step } }) {
    const { kind } = view.signal(signal).signal;
    return history.places.map(({ series }) => {
      const end = series.lastDay.at(-1)!;
      const { value, coverage } = resample(series, kind, coveringEdges(series.firstDay[0], end, step, end));
      const seen: number[] = [];
      for (let period = 1; period < value.length; period++) {
        const change = value[period] - value[period - 1];
        const whole = kind === 'level' || (coverage[period] === 1 && coverage[period - 1] === 1);
        if (whole && Number.isFinite(change)) seen.push(change);
      }
      const lastValue = value.at(-1)!;
      const informative = seen.length >= FEW_CHANGES || seen.some((change) => change !== 0);
      return {
        lastValue,
        changes: mirrored(informative ? seen : assumedChanges(lastValue, history.wholeCounts)),
        gap: (view.origin - end) / STEP_DAYS[step],
      };
    });
  },

  predict(places, { history, random }) {
    const steps = places.reduce((most, { gap }) => Math.max(most, Math.ceil(gap)), 0) + history.horizons;
    const draws = Array.from({ length: steps }, () => stratifiedDraws(random));
    const walks = places.map((place) => walkQuantiles(place, history.horizons, draws));
    return {
      quantiles: collectQuantiles(history, (place, horizon) =>
        walks[place][horizon].map((change) => places[place].lastValue + change),
      ),
    };
  },
};
