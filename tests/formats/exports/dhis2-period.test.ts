import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, parseIsoDay } from '../../../src/domain/day.ts';
import { addSteps, STEPS } from '../../../src/domain/step.ts';
import { dhis2Period } from '../../../src/formats/exports/dhis2-period.ts';
import { parsePeriod } from '../../../src/formats/values/periods.ts';

test.each([
  ['2004-03-15', 'day', '20040315'],
  ['2004-03-01', 'week', '2004W10'],
  ['2014-12-29', 'week', '2015W1'],
  ['2015-02-22', 'week', '2015SunW8'],
  ['2014-12-29', 'fortnight', '2015BiW1'],
  ['2004-03-01', 'month', '200403'],
  ['2004-03-02', 'week', undefined],
  ['2015-01-05', 'fortnight', undefined],
  ['2004-03-02', 'month', undefined],
] as const)('from %s, a %s is %s', (date, step, period) => {
  expect(dhis2Period(parseIsoDay(date)!, step)).toBe(period);
});

test('a period is read back as the days that it was written for', () => {
  const days = fc.integer({ min: dayOf(1990, 1, 1), max: dayOf(2040, 1, 1) });
  fc.assert(
    fc.property(days, fc.constantFrom(...STEPS), (firstDay, step) => {
      const period = dhis2Period(firstDay, step);
      fc.pre(period !== undefined);
      const lastDay = addSteps(firstDay - 1, step, 1);
      expect(parsePeriod(period!, { dates: 'dmy', weeks: 'iso' })).toEqual({ firstDay, lastDay });
    }),
    { seed: 1, numRuns: 2000 },
  );
});
