import { expect, test } from 'vitest';
import { coverageRuns } from '../../src/renderer/data/coverage.ts';
import { wholeAreaCurve } from '../../src/renderer/data/curve.ts';

const overview: any = {
  places: [10_000, 30_000, null].map((population, id) => ({ id, name: `Place ${id}`, population })),
  days: Int32Array.of(7, 14, 21, 28),
  values: Float64Array.from(
    [
      [5, 5, NaN, NaN],
      [15, NaN, NaN, 0],
      [99, 99, 99, 99],
    ].flat(),
  ),
  reports: Uint8Array.from(
    [
      [0, 1, 0, 0],
      [1, 1, 0, 1],
      [1, 1, 1, 1],
    ].flat(),
  ),
  repairs: [],
};

test('the rate of all places counts the people of those places whose cases it counts', () => {
  const { values, knownPlaces } = wholeAreaCurve(overview, true);
  expect([...values]).toEqual([5, 5, NaN, 0]);
  expect(Array.from(knownPlaces)).toEqual([2, 1, 0, 1]);
});

test('periods in the same state form one block of the grid', () => {
  expect(coverageRuns(overview, 0)).toEqual([
    { state: 1, first: 0, last: 0 },
    { state: 0, first: 1, last: 1 },
    { state: 3, first: 2, last: 3 },
  ]);
});
