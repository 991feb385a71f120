import { describe, expect, test } from 'vitest';
import { QUANTILE_LEVELS } from '../../../src/domain/forecast.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';
import { binFeatures, fitQuantileTrees } from '../../../src/methods/trees/index.ts';
import { predict, range, table, uniformColumns } from './tables.ts';

const fitLevels = (features, target, levels, settings = {}, options = {}) =>
  fitQuantileTrees(binFeatures(features), target, levels, settings, { random: seededRandom(1), ...options });

test("starts from the target's weighted quantiles", () => {
  const model = fitLevels(
    table([0, 0, 0, 0]),
    [40, 10, 30, 20],
    [0.05, 0.25, 0.5],
    { rounds: 0 },
    { weights: [6, 1, 2, 1] },
  );
  expect(predict(model, table([0]))).toEqual([10, 30, 40]);
});

test('follows the weights within a leaf', () => {
  // Each group holds 0 to 199. The second weighs its upper half three times, which moves its median to 133.
  const rows = range(0, 400);
  const weights = rows.map((row) => (row < 300 ? 1 : 3));
  const model = fitLevels(
    table(rows.map((row) => +(row >= 200))),
    rows.map((row) => row % 200),
    [0.5],
    {},
    { weights },
  );
  const [even, weighted] = predict(model, table([0, 1]));
  expect(Math.abs(even - 99.5)).toBeLessThan(2);
  expect(Math.abs(weighted - 133)).toBeLessThan(2);
});

test.each([0, 7])('a target that is always %d has that for every quantile', (value) => {
  const model = fitLevels(table([1, 2, 3]), [value, value, value], [0.1, 0.5, 0.9]);
  expect(predict(model, table([2]))).toEqual([value, value, value]);
});

test.each([[[]], [[0.9, 0.1]], [[0, 0.5]], [[0.5, 1]]])('rejects the levels %j', (levels) => {
  expect(() => fitLevels(table([1]), [1], levels)).toThrow('must ascend');
});

describe('with a centre that follows one column and a spread that follows another', () => {
  const random = seededRandom(3);
  const columns = uniformColumns(8000, 4, random);
  const features = table(...columns);
  const truth = (row, level) => 6 * columns[0][row] + (0.2 + columns[1][row]) * Math.log(level / (1 - level));
  const target = range(0, 8000).map((row) => truth(row, random()));
  const [early, late] = [range(0, 5000), range(5000, 8000)];
  const settings = { depth: 3, rate: 0.1, rowSample: 0.8 };
  const quantilesOf = (model) => {
    const predicted = predict(model, features);
    return (row) => predicted.slice(23 * row, 23 * (row + 1));
  };
  const pinball = (quantiles) =>
    late
      .flatMap((row) =>
        quantiles(row).map(
          (value, at) => (target[row] - value) * (QUANTILE_LEVELS[at] - +(target[row] < value)),
        ),
      )
      .reduce((sum, loss) => sum + loss);
  const least = pinball((row) => QUANTILE_LEVELS.map((level) => truth(row, level)));
  const model = fitLevels(features, target, QUANTILE_LEVELS, settings, { rows: early });
  const quantiles = quantilesOf(model);

  test("comes within 3% of the true quantiles' loss on new rows", () => {
    expect(pinball(quantiles)).toBeLessThan(1.03 * least);
  });

  test('each level has its share of new rows below it, and levels never cross', () => {
    QUANTILE_LEVELS.forEach((level, at) => {
      const below = late.filter((row) => target[row] < quantiles(row)[at]).length / late.length;
      expect(Math.abs(below - level)).toBeLessThan(0.035);
    });
    expect(late.filter((row) => quantiles(row).some((value, at, all) => value < all[at - 1]))).toEqual([]);
  });

  test('the seed settles the result, which survives JSON', () => {
    const again = fitLevels(features, target, QUANTILE_LEVELS, settings, { rows: early });
    expect(JSON.parse(JSON.stringify(again))).toEqual(model);
  });

  test('early stopping beats overfitting', () => {
    const deep = { rounds: 120, depth: 7 };
    const stopped = fitLevels(features, target, QUANTILE_LEVELS, deep, {
      validation: { rows: late, patience: 9 },
    });
    const overfitted = fitLevels(features, target, QUANTILE_LEVELS, deep, { rows: early });
    expect(stopped.roots.length).toBeLessThan(60);
    expect(pinball(quantilesOf(stopped))).toBeLessThan(pinball(quantilesOf(overfitted)));
  });
});
