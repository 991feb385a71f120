import type { Random } from '../numerics/random.ts';
import { fitTrees, gainImportance, type BinnedFeatures, type TreeSettings } from '../trees/index.ts';
import { isClearGain, type CrossValidator, type Task } from './folds.ts';
import { upTo } from './table.ts';

export const MOST_FEATURES = 50;
const RANKING_TREES = {
  rounds: 40,
  depth: 3,
  rate: 0.15,
  minChildWeight: 10,
  rowSample: 0.6,
  columnSample: 0.3,
};

/** The columns that boosted trees split on, by falling gain. */
export function rankByTrees(
  binned: BinnedFeatures,
  { target, weights }: Pick<Task, 'target' | 'weights'>,
  random: Random,
): number[] {
  const gains = gainImportance(fitTrees(binned, target, RANKING_TREES, { weights, random }));
  return upTo(binned.columns)
    .filter((column) => gains[column] > 0)
    .sort((one, other) => gains[other] - gains[one]);
}

interface Search {
  start: number[];
  /** In the order in which they are tried. */
  candidates: number[];
  settings: Partial<TreeSettings>;
  /** The share by which a candidate must lower the cross-validated loss. */
  leastGain: number;
  /** The search ends after this many candidates in a row have failed. */
  patience: number;
}

/** The starting columns, and each candidate that improves on those before it. */
export function selectForward(
  { losses }: CrossValidator,
  { start, candidates, settings, leastGain, patience }: Search,
): number[] {
  const chosen = [...start];
  let best = losses(chosen, settings);
  let failures = 0;
  for (const candidate of candidates) {
    if (chosen.length >= MOST_FEATURES || failures++ >= patience) break;
    const reached = losses([...chosen, candidate], settings);
    if (!isClearGain(best, reached, leastGain)) continue;
    chosen.push(candidate);
    best = reached;
    failures = 0;
  }
  return chosen;
}
