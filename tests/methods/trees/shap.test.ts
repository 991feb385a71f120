import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/methods/numerics/random.ts';
import { sum } from '../../../src/methods/numerics/summaries.ts';
import { binFeatures, fitTrees, predictTrees, shapValues } from '../../../src/methods/trees/index.ts';

test('two causes that act only together share the effect, as worked by hand', () => {
  // 80 if both columns exceed 0.5, and each does in half of the rows.
  const model = {
    columns: 2,
    base: [0],
    roots: [0],
    column: [0, -1, 1, -1, -1],
    threshold: [0.5, 0, 0.5, 0, 0],
    missingLeft: [true, false, true, false, false],
    child: [1, 0, 3, 1, 2],
    gain: [1, 0, 1, 0, 0],
    cover: [4, 2, 2, 1, 1],
    leafValues: [0, 0, 80],
  };
  const { base, values } = shapValues(model, { values: Float32Array.of(1, 1, 1, NaN), rows: 2, columns: 2 });
  expect(base).toBe(20);
  expect([...values]).toEqual([30, 30, 10, -30]);
});

test.each([1, 2, 3])('effects add up to the prediction, and an unused column has none (seed %d)', (seed) => {
  const random = seededRandom(seed);
  const rows = 100;
  const values = Float32Array.from({ length: 4 * rows }, (_, at) => (at < 3 * rows ? random() : 0));
  const target = Array.from({ length: rows }, (_, row) => Math.sin(9 * values[row]) * values[rows + row]);
  const table = { values, rows, columns: 4 };
  const model = fitTrees(binFeatures(table), target, { rounds: 5, depth: 5, rowSample: 0.8 }, { random });
  const shap = shapValues(model, table);
  predictTrees(model, table).forEach((predicted, row) => {
    expect(shap.base + sum(shap.values.subarray(4 * row, 4 * row + 4))).toBeCloseTo(predicted, 8);
    expect(shap.values[4 * row + 3]).toBe(0);
  });
});
