import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, describeDay, formatDay, parseIsoDay, weekdayOf } from '../../src/domain/day.ts';
import { addSteps, coveringEdges, endOfIsoWeek, STEPS } from '../../src/domain/step.ts';

const days = fc.integer({ min: -30_000, max: 60_000 });

test('days are read, written and named by hand-checked dates', () => {
  expect(parseIsoDay('1970-01-02')).toBe(1);
  expect(parseIsoDay('2018-11-31')).toBeUndefined();
  expect(describeDay(dayOf(2020, 2, 29))).toBe('29 Feb 2020');
  expect(weekdayOf(dayOf(2021, 1, 2))).toBe(6);
  expect(formatDay(endOfIsoWeek(dayOf(2020, 12, 28)))).toBe('2021-01-03');
});

test('a written day reads back', () => {
  fc.assert(
    fc.property(days, (day) => parseIsoDay(formatDay(day)) === day),
    { seed: 1 },
  );
});

test('months step from end to end, and otherwise keep their date where it exists', () => {
  expect(formatDay(addSteps(dayOf(2020, 2, 29), 'month', 1))).toBe('2020-03-31');
  expect(formatDay(addSteps(dayOf(2021, 1, 30), 'month', 1))).toBe('2021-02-28');
  expect(formatDay(addSteps(dayOf(2021, 1, 15), 'month', -2))).toBe('2020-11-15');
});

test('covering periods cover the span and no more', () => {
  fc.assert(
    fc.property(days, fc.nat(900), fc.constantFrom(...STEPS), days, (first, length, step, anchor) => {
      const edges = coveringEdges(first, first + length, step, anchor);
      expect(edges[0]).toBeLessThan(first);
      expect(edges[1]).toBeGreaterThanOrEqual(first);
      expect(edges.at(-1)).toBeGreaterThanOrEqual(first + length);
      expect(edges.at(-2)).toBeLessThan(first + length);
    }),
    { seed: 1, numRuns: 500 },
  );
});
