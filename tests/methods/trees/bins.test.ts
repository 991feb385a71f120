import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binFeatures } from '../../../src/methods/trees/index.ts';
import { range, table } from './tables.ts';

test('gives each of a few values a bin, cut midway, and missing values bin 0', () => {
  const { bins, edges, binCounts } = binFeatures(table([3, NaN, -1, 0, -0, Infinity, 3]));
  expect([...bins]).toEqual([3, 0, 1, 2, 2, 0, 3]);
  expect([...edges.subarray(1, 3)]).toEqual([-0.5, 1.5]);
  expect([...binCounts]).toEqual([4]);
});

test('shares the other bins equally when most values are zero', () => {
  const { bins } = binFeatures(table([...Array(900).fill(0), ...range(1, 101)]), { maxBins: 5 });
  expect(range(1, 6).map((bin) => bins.filter((own) => own === bin).length)).toEqual([900, 25, 25, 25, 25]);
});

test("every value lies between its bin's edges, within the bins allowed", () => {
  const value = fc.oneof(fc.float(), fc.integer({ min: -3, max: 3 }));
  fc.assert(
    fc.property(
      fc.array(value, { maxLength: 700, size: 'max' }),
      fc.integer({ min: 2, max: 256 }),
      (values, maxBins) => {
        const { bins, edges, binCounts } = binFeatures(table(values), { maxBins });
        expect(binCounts[0]).toBeLessThanOrEqual(Math.min(256, maxBins + 1));
        const inBin = (own, bin) =>
          Number.isFinite(own)
            ? bin > 0 && own <= edges[bin] && (bin === 1 || own > edges[bin - 1])
            : bin === 0;
        expect(values.filter((own, row) => !inBin(own, bins[row]))).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});

test('rejects a table of the wrong size and an impossible number of bins', () => {
  expect(() => binFeatures({ values: new Float32Array(5), rows: 2, columns: 2 })).toThrow('5 values');
  expect(() => binFeatures(table([1]), { maxBins: 1000 })).toThrow('1000');
});
