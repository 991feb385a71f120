import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crossValidator, isClearGain, purgedFolds } from '../../../src/methods/calm/folds.ts';
import { distinctColumns } from '../../../src/methods/calm/redundancy.ts';
import { benjaminiYekutieli, relevanceTester } from '../../../src/methods/calm/relevance.ts';
import { selectionDay, selectionHorizons } from '../../../src/methods/calm/schedule.ts';
import { rankByTrees, selectForward } from '../../../src/methods/calm/selection.ts';
import { USUAL_TREES } from '../../../src/methods/calm/tuning.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { mean, sum } from '../../../src/methods/numerics/summaries.ts';
import { series } from '../forecast/datasets.ts';

const target = series(40, (row) => ((row * 5) % 7) + Math.floor(row / 4));
const tied = series(40, (row) => ((row * 7) % 11) + Math.floor(row / 5));
const pOf = (column, outcomes = target) => relevanceTester([outcomes])(Float32Array.from(column))?.[0];

test("Kendall's test with ties gives SciPy's p-value, for either sign", () => {
  expect(pOf(tied)).toBeCloseTo(0.011781833998427886, 7);
  expect(pOf(tied.map((value) => 6 - value))).toBeCloseTo(0.011781833998427886, 7);
});

test('a binary feature gets the Kolmogorov-Smirnov test, and a constant none', () => {
  expect(pOf(series(40, (row) => Number(row % 3 === 0 || row > 28)))).toBeCloseTo(0.17142246221776875, 9);
  expect(pOf(series(40, (row) => (row % 2 ? 3 : NaN)))).toBeUndefined();
});

test('rows with an unknown feature or target are left out', () => {
  expect(pOf([...tied, NaN, 4, Infinity], [...target, 2, NaN, 1])).toBeCloseTo(pOf(tied), 12);
});

test("Benjamini-Yekutieli steps up as SciPy's adjusted p-values do", () => {
  const pValues = [0.03, 0.001, 0.9, 0.008, 0.012];
  expect(benjaminiYekutieli(pValues, 5, 0.05)).toEqual([1, 3, 4]);
  expect(benjaminiYekutieli(pValues, 5, 0.045)).toEqual([1]);
  expect(benjaminiYekutieli(pValues, 500, 0.05)).toEqual([]);
});

test('the correlation filter keeps what plain Pearson correlations keep', () => {
  const centred = (column) => column.map((value) => value - mean(column));
  const dot = (one, other) => sum(one.map((value, row) => value * other[row]));
  const pearson = (one, other) => dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
  const property = fc.property(fc.nat(), fc.integer({ min: 5, max: 70 }), (seed, rows) => {
    const random = seededRandom(seed);
    const shared = Float32Array.from(series(rows, () => randomNormal(random)));
    const columns = series(12, (index) =>
      shared.map((value) => index + (-1) ** index * value + 0.03 * index * randomNormal(random)),
    );
    const kept = [];
    columns.map(centred).forEach((column, index, all) => {
      if (kept.every((earlier) => Math.abs(pearson(column, all[earlier])) <= 0.97)) kept.push(index);
    });
    expect(distinctColumns(columns)).toEqual(kept);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('no fold learns from an outcome that ends after its first test', () => {
  const times = series(120, (row) => row % 40);
  const folds = purgedFolds(times, 8);
  expect(folds).toHaveLength(5);
  for (const { training, test: tested } of folds)
    expect(Math.max(...training.map((row) => times[row])) + 8).toBe(
      Math.min(...tested.map((row) => times[row])),
    );
  expect(purgedFolds(series(10, Number), 8)).toEqual([]);
});

test('a gain that comes from one fold alone is not clear', () => {
  expect(isClearGain([1, 1, 1], [0.5, 1, 1], 0.03)).toBe(false);
  expect(isClearGain([1, 1, 1], [0.9, 0.9, 1], 0.03)).toBe(true);
});

test('ranking and forward selection find two true features among noise', () => {
  const random = seededRandom(1);
  const table = series(30, () => Float32Array.from(series(400, () => randomNormal(random))));
  const outcomes = series(400, (row) => 2 * table[7][row] - table[19][row] + 0.3 * randomNormal(random));
  const task = {
    target: outcomes,
    weights: outcomes.map(() => 1),
    folds: purgedFolds(series(400, Number), 1),
  };
  const validator = crossValidator(table, task, 1);
  const candidates = rankByTrees(validator.binned, task, random);
  const search = { start: [0], candidates, settings: USUAL_TREES, leastGain: 0.03, patience: 6 };
  expect(selectForward(validator, search)).toEqual([0, 7, 19]);
});

test('selections follow a schedule counted from the first day', () => {
  expect([100, 155, 156, 270, 100 + 7 * 60].map((origin) => (selectionDay(100, origin) - 100) / 7)).toEqual([
    0, 0, 8, 24, 56,
  ]);
  expect([1, 3, 4, 28].map(selectionHorizons)).toEqual([[1], [1, 2, 3], [1, 2, 3, 4], [1, 10, 19, 28]]);
});
