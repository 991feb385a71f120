import type { Progress } from '../../domain/job.ts';
import type { Random } from '../numerics/random.ts';

/** The defaults are XGBoost's. */
const defaultSettings = {
  rounds: 100,
  depth: 6,
  /** The share of each leaf's best value that is added. */
  rate: 0.3,
  /** L2 penalty on leaf values. */
  lambda: 1,
  /** L1 penalty on leaf values. */
  alpha: 0,
  /** The least gain for which a node is split. */
  gamma: 0,
  /** The least weight of rows in a leaf. */
  minChildWeight: 1,
  /** The share of rows that each tree sees. */
  rowSample: 1,
  /** The share of columns that each tree sees. */
  columnSample: 1,
};

export type TreeSettings = typeof defaultSettings;

export interface FitOptions {
  random: Random;
  /** One per row of the table; 1 by default. */
  weights?: ArrayLike<number>;
  /** The rows to learn from; by default all but the validation rows. */
  rows?: ArrayLike<number>;
  /** The columns to split on; all by default. The fitted trees keep the table's column numbers. */
  columns?: ArrayLike<number>;
  /** Stops once the loss on these rows has not fallen for `patience` rounds, and keeps the best round. */
  validation?: { rows: ArrayLike<number>; patience: number };
  progress?: Progress;
}

/** Fills in the defaults and checks every setting's range. */
export function completeSettings(chosen: Partial<TreeSettings>): TreeSettings {
  const settings = { ...defaultSettings, ...chosen };
  for (const [name, value] of Object.entries(settings)) {
    const isShare = ['rate', 'rowSample', 'columnSample'].includes(name);
    const isCount = ['rounds', 'depth'].includes(name);
    const valid = isShare ? value > 0 && value <= 1 : value >= 0 && (!isCount || Number.isInteger(value));
    const range = isShare ? 'above 0 and at most 1' : `a ${isCount ? 'whole ' : ''}number from 0 up`;
    if (!valid) throw new RangeError(`The trees' ${name} must be ${range}, not ${value}.`);
  }
  return settings;
}

/** The effect of the L1 penalty on a sum of gradients: it moves towards 0 by `alpha`. */
export function shrink(gradient: number, alpha: number): number {
  return Math.sign(gradient) * Math.max(0, Math.abs(gradient) - alpha);
}
