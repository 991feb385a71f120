import type { Progress } from '../../domain/job.ts';
import { minimise } from '../numerics/bayesian-optimisation.ts';
import type { Random } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import type { TreeSettings } from '../trees/index.ts';
import { isClearGain, type CrossValidator } from './folds.ts';

export type Tuned = Pick<
  TreeSettings,
  'rounds' | 'depth' | 'rate' | 'minChildWeight' | 'lambda' | 'rowSample'
>;

const DIMENSIONS = 5;
const CENTRE = new Array<number>(DIMENSIONS).fill(0.5);

/** The settings at a point of the unit cube. Weights have a mean of 1, so `minChildWeight` is about a count of rows. */
function settingsAt([depth, rate, leaf, penalty, rows]: number[]): Tuned {
  const between = (low: number, high: number, share: number) =>
    Number((low * (high / low) ** share).toPrecision(2));
  return {
    rounds: 40,
    depth: Math.round(between(1.6, 5.4, depth)),
    rate: between(0.04, 0.25, rate),
    minChildWeight: between(3, 48, leaf),
    lambda: between(1, 100, penalty),
    rowSample: between(0.5, 1, rows),
  };
}

export const USUAL_TREES = settingsAt(CENTRE);

/** Bayesian optimisation from the usual settings, which stay unless the best trial beats them by `leastGain`. */
export function tuneTrees(
  { losses }: CrossValidator,
  columns: number[],
  { leastGain, ...search }: { trials: number; leastGain: number; random: Random; progress?: Progress },
): { settings: Tuned; trials: number[] } {
  const { best, values } = minimise((point) => Math.sqrt(sum(losses(columns, settingsAt(point)))), {
    ...search,
    dimensions: DIMENSIONS,
    start: CENTRE,
  });
  const tuned = settingsAt(best);
  const better = isClearGain(losses(columns, USUAL_TREES), losses(columns, tuned), leastGain);
  return { settings: better ? tuned : USUAL_TREES, trials: values };
}
