import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repairSeries } from '../../../src/methods/series/repairs.ts';
import { observedValues } from '../../../src/methods/series/resample.ts';

/** Daily reports from day 1, as repaired counts for those days. */
function repaired(values: number[], kind: 'new' | 'cumulative' = 'cumulative', applied = true) {
  const days = Int32Array.from(values, (_, index) => index + 1);
  const reports = { firstDay: days, lastDay: days, value: Float64Array.from(values) };
  const { series, repairs } = repairSeries(reports, kind, 1, (_, evident) => applied && evident);
  const counts = [...observedValues(series, kind, [0, ...days])].map((count) => Number(count.toFixed(6)));
  return { counts, repairs: repairs.map((repair) => `${repair.kind} ${repair.day}`) };
}

test('the first total is no count', () => {
  expect(repaired([10, 13, 13, 20])).toEqual({ counts: [NaN, 3, 0, 7], repairs: [] });
});

test.each([
  ['too high', [5200, 5240, 9290, 5330, 5385], [NaN, 40, 45, 45, 55], ['stray-total 3']],
  ['too low', [5200, 5240, 529, 5330, 5385], [NaN, 40, 45, 45, 55], ['stray-total 3']],
  ['too high and copied', [10, 20, 930, 930, 50], [NaN, 10, 10, 10, 10], ['stray-total 3', 'stray-total 4']],
  ['too low at the end', [5200, 5240, 529], [NaN, 40, NaN], ['stray-total 3']],
  ['too high at the start', [9200, 5240, 5290, 5330], [NaN, NaN, 50, 40], ['stray-total 1']],
])('a total that is %s is set aside', (_, totals, counts, repairs) => {
  expect(repaired(totals)).toEqual({ counts, repairs });
});

test('a lasting revision is taken from earlier counts in proportion', () => {
  expect(repaired([100, 110, 120, 130, 140, 150, 200, 112, 113, 114, 115])).toEqual({
    counts: [NaN, 1.2, 1.2, 1.2, 1.2, 1.2, 6, NaN, 1, 1, 1],
    repairs: ['revised-total 8'],
  });
});

test('a total that starts again, as at a new year, keeps both years', () => {
  expect(repaired([100, 200, 300, 400, 500, 4, 9, 15, 22, 30]).counts).toEqual([
    NaN,
    100,
    100,
    100,
    100,
    4,
    5,
    6,
    7,
    8,
  ]);
  expect(repaired([100, 200, 300, 400, 500, 4, 9]).counts).toEqual([NaN, 100, 100, 100, 100, 4, 5]);
  expect(repaired([0, 200, 300, 400, 4, 9]).counts).toEqual([NaN, 200, 100, 100, 4, 5]);
});

test('a negative count is taken from those before it', () => {
  expect(repaired([10, 30, -4, 5], 'new')).toEqual({ counts: [9, 27, 0, 5], repairs: ['negative-count 3'] });
});

test('a repair that is switched off is listed and changes nothing', () => {
  expect(repaired([5200, 5240, 9290, 5330], 'cumulative', false)).toEqual({
    counts: [NaN, 40, 4050, -3960],
    repairs: ['stray-total 3'],
  });
});

test('whatever the totals, no repaired count is negative', () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(60), { maxLength: 30 }),
      (totals) => !repaired(totals).counts.some((count) => count < 0),
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('one mistyped total in the middle leaves the sum as it was', () => {
  const counts = fc.array(fc.nat(50), { minLength: 6, maxLength: 30 });
  fc.assert(
    fc.property(counts, fc.nat(), fc.nat(5000), (added, position, slip) => {
      let total = 1000;
      const totals = added.map((count) => (total += count));
      const mistyped = totals.with(2 + (position % (totals.length - 4)), slip);
      const sum = repaired(mistyped)
        .counts.slice(1)
        .reduce((held, count) => held + count);
      expect(sum).toBeCloseTo(total - totals[0], 4);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
