import { binFeatures, fitTrees, predictTrees } from '../../../src/methods/trees/index.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';

export const table = (...columns: ArrayLike<number>[]) => ({
  values: Float32Array.from(columns.flatMap((column) => Array.from(column))),
  rows: columns[0].length,
  columns: columns.length,
});

export const range = (start: number, end: number) =>
  Array.from({ length: end - start }, (_, at) => start + at);

export const uniformColumns = (rows: number, columns: number, random: () => number) =>
  range(0, columns).map(() => range(0, rows).map(() => Math.fround(random())));

export const fit = (features, target, settings = {}, options = {}) =>
  fitTrees(binFeatures(features), target, settings, { random: seededRandom(1), ...options });

export const predict = (model, features) => Array.from(predictTrees(model, features));
