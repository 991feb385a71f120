import { seededRandom } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';
import { binFeatures, fitTrees, predictTrees, type TreeSettings } from '../trees/index.ts';
import { atRows, tableOfColumns, upTo } from './table.ts';

export interface Fold {
  training: number[];
  test: number[];
}

/** What is to be predicted, row by row, and how predictions are checked. */
export interface Task {
  target: ArrayLike<number>;
  weights: ArrayLike<number>;
  folds: Fold[];
}

const MOST_FOLDS = 5;
/** The first fold learns from at least this many periods, and from this share of those that can be tested. */
export const LEAST_TRAINING_PERIODS = 3;
const FIRST_TRAINING_SHARE = 0.25;

/** Rolling folds. A row's outcome ends `reach` periods after its time, and a fold learns only from finished ones. */
export function purgedFolds(times: readonly number[], reach: number): Fold[] {
  const distinct = [...new Set(times)].sort((one, other) => one - other);
  const testable = distinct.filter((time) => time - reach >= distinct[LEAST_TRAINING_PERIODS - 1]);
  const tested = testable.slice(Math.floor(FIRST_TRAINING_SHARE * testable.length));
  const count = Math.min(MOST_FOLDS, tested.length);
  const startOf = (fold: number) => tested[Math.floor((fold * tested.length) / count)] ?? Infinity;
  const rows = upTo(times.length);
  return upTo(count).map((fold) => {
    const [start, end] = [startOf(fold), startOf(fold + 1)];
    return {
      training: rows.filter((row) => times[row] + reach <= start),
      test: rows.filter((row) => times[row] >= start && times[row] < end),
    };
  });
}

export const MOST_BINS = 32;

/** Fits and tests trees on some columns of one table. All fits draw the same random numbers, so they compare fairly. */
export function crossValidator(table: Float32Array[], { target, weights, folds }: Task, seed: number) {
  const binned = binFeatures(tableOfColumns(table), { maxBins: MOST_BINS });
  const held = folds.map(({ test }) => tableOfColumns(table.map((column) => atRows(column, test))));

  /** By fold, each test row's outcome less its prediction. */
  const errors = (columns: number[], settings: Partial<TreeSettings>): Float64Array[] =>
    folds.map(({ training, test }, fold) => {
      const options = { rows: training, columns, weights, random: seededRandom(seed, fold) };
      return predictTrees(fitTrees(binned, target, settings, options), held[fold]).map(
        (predicted, at) => target[test[at]] - predicted,
      );
    });
  const totalWeight = sum(folds.map(({ test }) => sum(atRows(weights, test))));

  /** Each fold's part of the weighted mean squared error. */
  const losses = (columns: number[], settings: Partial<TreeSettings>): number[] =>
    errors(columns, settings).map(
      (own, fold) => sum(own.map((error, at) => weights[folds[fold].test[at]] * error ** 2)) / totalWeight,
    );
  return { binned, errors, losses };
}

export type CrossValidator = ReturnType<typeof crossValidator>;

/** Whether the loss falls by more than the share `least` in all, and still by half of that without its best fold. */
export function isClearGain(before: number[], after: number[], least: number): boolean {
  const gains = before.map((loss, fold) => loss - after[fold]);
  const needed = least * sum(before);
  return sum(gains) > needed && (least === 0 || sum(gains) - Math.max(...gains) > needed / 2);
}
