import type { Progress } from '../../domain/job.ts';
import type { Random } from '../numerics/random.ts';

/** The defaults are XGBoost's. */
export const defaultSettings = {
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
