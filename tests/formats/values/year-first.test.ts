import { expect, test } from 'vitest';
import { asTyped } from '../../../src/formats/ingest/swapped-dates.ts';

test('dates that start with a two-digit year are not spread over decades', () => {
  const cells = ['21-02-28', '21-03-07', '21-03-14', '21-03-21'];
  expect(() => asTyped(cells, 'Date')).toThrow('21-02-28 seems to have the year first');
  expect(asTyped(cells, 'Date', 'dmy')).toEqual(cells);
});

test.each([
  [['14-03-21', '21-03-21', '28-03-21']],
  [['15-11-20', '15-12-20', '15-01-21', '15-02-21']],
  [['12/14/21', '12/21/21', '12/28/21']],
])('%j keep their year last', (cells) => {
  expect(asTyped(cells, 'Date')).toEqual(cells);
});
