import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf, formatDay, weekdayOf } from '../../../src/domain/day.ts';
import { startOfWeek } from '../../../src/domain/week.ts';
import { markEvidence, parseNumber, settleMark } from '../../../src/formats/values/numbers.ts';
import { parsePeriod } from '../../../src/formats/values/periods.ts';

function period(text: string | number, style = {}) {
  const read = parsePeriod(text, { dates: 'dmy', weeks: 'iso', ...style });
  return read && [...new Set([read.firstDay, read.lastDay])].map(formatDay).join(' ');
}

test.each([
  '2021-03-14',
  '2021/3/14',
  '20210314',
  '2021-03-14T23:59:59-11:00',
  '2021-03-14 00:00:00 UTC',
  '14/03/21',
  '14.3.2021 8:05 PM',
  '14-Mar-21',
  'Sunday, March 14th, 2021',
  'dimanche 14 mars 2021',
  '14 de marzo de 2021',
  '14 de março de 2021',
  '14MAR2021',
  '14MAR2021:00:00:00',
  '2021. 03. 14.',
  '2021-W10-7',
  '20210314T000000',
  '14/3/2021 12:00:00 a. m.',
  'Sun Mar 14 2021 00:00:00 GMT+0300 (East Africa Time)',
  '14 مارس 2021',
  '٢٠٢١-٠٣-١٤',
  44269,
  '44269.75',
])('%s is 14 March 2021', (text) => expect(period(text)).toBe('2021-03-14'));

test.each([
  ['2020-W53', '2020-12-28 2021-01-03'],
  ['2021SunW1', '2021-01-03 2021-01-09'],
  ['2015BiW2', '2015-01-12 2015-01-25'],
  ['Semaine 1 2021', '2021-01-04 2021-01-10'],
  ['Semana epidemiológica 1 de 2021', '2021-01-04 2021-01-10'],
  ['Week 5 2021-02-01 - 2021-02-07', '2021-02-01 2021-02-07'],
  ['week ending 7 Feb 2021', '2021-02-01 2021-02-07'],
  ['semaine du 1er février 2021', '2021-02-01 2021-02-07'],
  ['du 1 au 7 février 2021', '2021-02-01 2021-02-07'],
  ['Feb 1-7, 2021', '2021-02-01 2021-02-07'],
  ['28 Dec - 3 Jan 2021', '2020-12-28 2021-01-03'],
  ['mar. 2 mars 2021', '2021-03-02'],
  ['202002', '2020-02-01 2020-02-29'],
  ['févr. 2021', '2021-02-01 2021-02-28'],
  ['Feb-21', '2021-02-01 2021-02-28'],
  ['2003-12-29/2004-01-04', '2003-12-29 2004-01-04'],
  ['01/03/2021 - 07/03/2021', '2021-03-01 2021-03-07'],
])('%s covers %s', (text, days) => expect(period(text)).toBe(days));

test.each([
  '31/11/2018',
  '2021-02-29',
  '2021-W53',
  '14 Mar',
  '3/4 Feb 2021',
  '31 Feb - 3 Mar 2021',
  '14-Mar',
  '3 jui 2021',
  '0021-03-14',
  '12',
  '2021-03-07/2021-03-01',
])('%s is not a period', (text) => expect(period(text)).toBeUndefined());

test('a day reads back from the ways in which five locales write it', () => {
  const locales = fc.constantFrom('en-GB', 'en-US', 'fr', 'es', 'pt');
  const days = fc.integer({ min: dayOf(1990, 1, 1), max: dayOf(2040, 1, 1) });
  const property = fc.property(
    days,
    locales,
    fc.constantFrom('short', 'medium', 'long', 'full'),
    (day, locale, dateStyle) => {
      const text = new Date(day * 864e5).toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
      expect(period(text, { dates: locale === 'en-US' ? 'mdy' : 'dmy' })).toBe(formatDay(day));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});

test('week 53 comes in the years that each system gives it', () => {
  const years = Array.from({ length: 14 }, (_, index) => 2014 + index);
  expect(years.filter((year) => startOfWeek(year, 53, 1))).toEqual([2015, 2020, 2026]);
  expect(years.filter((year) => startOfWeek(year, 53, 0))).toEqual([2014, 2020, 2025]);
  expect(weekdayOf(startOfWeek(2015, 8, 3)!)).toBe(3);
});

test('a number reads back from the ways in which locales write it', () => {
  const marks = {
    en: 'point',
    'en-IN': 'point',
    'de-CH': 'point',
    'ar-EG': 'point',
    fa: 'point',
    fr: 'comma',
    de: 'comma',
  };
  const property = fc.property(
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.constantFrom(...Object.keys(marks)),
    (cents, locale) => {
      expect(parseNumber((cents / 100).toLocaleString(locale), marks[locale])).toBe(cents / 100);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('missing is not zero, and text is not a number', () => {
  expect(['', 'NA', 'n/a', '-', '#N/A', '<Null>'].map((text) => parseNumber(text, 'point'))).toEqual(
    Array(6).fill(NaN),
  );
  expect(parseNumber('Nil', 'point')).toBe(0);
  for (const text of ['<5', '12*', '1,23', '0x10', '1e999', '12 3', '#REF!'])
    expect(parseNumber(text, 'point')).toBeUndefined();
});

test.each([
  [['1,204', '987'], true, 'point'],
  [['1.204', '987'], true, 'comma'],
  [['1,204', '0,5'], false, 'comma'],
  [['1.204', '7'], false, undefined],
  [['1,204', '2,310', '1,23'], true, undefined],
])('the decimal mark of %j (people: %s) is %s', (cells, people, mark) => {
  expect(settleMark(markEvidence(cells), people, () => undefined)).toBe(mark);
});
