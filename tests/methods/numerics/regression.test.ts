import { expect, test } from 'vitest';
import { robustRegression } from '../../../src/methods/numerics/regression.ts';
import { median, weightedQuantiles } from '../../../src/methods/numerics/summaries.ts';

test('the regression finds a line despite an outlier, and keeps its prior without rows', () => {
  const rows = Array.from({ length: 50 }, (_, x) => [1, x / 10]);
  const targets = rows.map(([, x], index) => (index === 7 ? 500 : 2 + 3 * x));
  const options = { weights: rows.map(() => 1), prior: [1, 0], penalty: 1e-6, threshold: 0.1 };
  expect(robustRegression(rows, targets, options)).toEqual([expect.closeTo(2, 1), expect.closeTo(3, 1)]);
  expect(robustRegression([], [], options)).toEqual([1, 0]);
});

test('medians and weighted quantiles match hand-worked values', () => {
  expect(median([10, 1, 4, 2])).toBe(3);
  expect(weightedQuantiles([30, 10, 20], [6, 1, 3], [0.05, 0.4, 0.5])).toEqual([10, 20, 30]);
});
