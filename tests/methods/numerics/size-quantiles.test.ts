import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sizeQuantiles } from '../../../src/methods/numerics/size-quantiles.ts';
import { quantileOfSorted } from '../../../src/methods/numerics/summaries.ts';

test('quantiles of sizes equal those of a full sort, with ties, zeros and outliers', () => {
  const levels = [0.98, 0.5, 0, 0.1, 0.5, 1];
  const quantilesOf = sizeQuantiles(40, levels);
  const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ min: -1e12, max: 1e12, noNaN: true }));
  fc.assert(
    fc.property(fc.array(value, { minLength: 40, maxLength: 40 }), (values) => {
      const sorted = Float64Array.from(values, Math.abs).sort();
      const expected = levels.map((level) => quantileOfSorted(sorted, level));
      expect(quantilesOf(Float64Array.from(values))).toEqual(expected);
    }),
    { seed: 1, examples: [[Array(40).fill(0)]] },
  );
});
