import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repairSeries } from '../../../src/methods/series/repairs.ts';
import { observedValues } from '../../../src/methods/series/resample.ts';

function repaired(values, { days = 7, kind = 'new', all = false, measurement = false } = {}) {
  const lastDay = Int32Array.from(values, (_, index) => days * (index + 1));
  const reports = {
    firstDay: lastDay.map((day) => day - days + 1),
    lastDay,
    value: Float64Array.from(values),
  };
  const { series, repairs } = repairSeries(reports, kind, 1, (_, evident) => all || evident, measurement);
  return {
    counts: [...observedValues(series, kind, [0, ...lastDay])].map((count) => Number(count.toFixed(6))),
    repairs: repairs.map(({ kind, applied }) => `${kind} ${applied ? 'on' : 'off'}`),
  };
}

const USUAL = [190, 215, 185, 210];

test.each([
  ['a backlog', [0, 0, 630, 200], [210, 210, 210, 200], ['backlog on']],
  ['a backlog after a low report', [10, 390], [200, 200], ['backlog on']],
  ['a stop', [0, 0], [NaN, NaN], ['stopped on']],
  ['one zero', [0, 200], [0, 200], ['stopped off']],
  ['a surge', [900, 1500], [900, 1500], []],
  ['a surge after a zero', [0, 500, 900], [0, 500, 900], ['stopped off']],
  ['an outbreak that fades', [90, 30, 9, 2, 0, 0], [90, 30, 9, 2, 0, 0], []],
  ['copies', [210, 210], [210, 210], ['repeated off']],
])('%s', (_, given, counts, repairs) => {
  expect(repaired([...USUAL, ...given])).toEqual({ counts: [...USUAL, ...counts], repairs });
});

test('copies are unknown once their repair is on', () => {
  expect(repaired([...USUAL, 210, 210], { all: true }).counts).toEqual([...USUAL, NaN, NaN]);
});

test('a frozen total is unknown until it catches up', () => {
  const frozen = [0, 200, 400, 600, 800, 800, 800];
  expect(repaired(frozen, { kind: 'cumulative' }).counts.slice(4)).toEqual([200, NaN, NaN]);
  expect(repaired([...frozen, 1400], { kind: 'cumulative' }).counts.slice(4)).toEqual([200, 200, 200, 200]);
});

test('weekends, sparse counts and measurements are left alone', () => {
  const weeks = Array(5).fill([600, 210, 190, 205, 195, 0, 0]).flat();
  expect(repaired(weeks, { days: 1 }).repairs).toEqual([]);
  expect(repaired([3, 5, 4, 6, 0, 0, 14, 0, 0]).repairs).toEqual([]);
  expect(repaired([...USUAL, 0, 0], { measurement: true }).repairs).toEqual([]);
});

test('backlogs and stops keep the sum', () => {
  const sum = (values) => values.reduce((total, value) => total + (value || 0), 0);
  fc.assert(
    fc.property(
      fc.array(
        fc.oneof(fc.constant(0), fc.integer({ min: 100, max: 600 }), fc.integer({ min: 150, max: 250 })),
        { size: 'medium' },
      ),
      (values) => {
        expect(sum(repaired(values).counts)).toBeCloseTo(sum(values), 3);
      },
    ),
    { seed: 1 },
  );
});
