import { expect, test } from 'vitest';
import { fitApartFromWeek } from '../../src/methods/interventions/reading.ts';

test('a week is read without its own labels, and with all labels if it has none', () => {
  const panel = { weeks: [2, 9, 16, 23] };
  const labelled = [2, 9].map((week) => ({ id: week, appearances: [{ placeId: 1, week }] }));
  const taughtBy = fitApartFromWeek(panel, labelled, (articles) => articles.map(({ id }) => id));
  expect([0, 1, 2, 3].map(taughtBy)).toEqual([[9], [2], [2, 9], [2, 9]]);
});
