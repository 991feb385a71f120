import { expect, test } from 'vitest';
import { packSignal } from '../../../src/domain/dataset.ts';
import { LATEST, viewAsOf } from '../../../src/methods/series/as-of.ts';
import { seriesOverview } from '../../../src/methods/series/overview.ts';
import { observedValues, resample } from '../../../src/methods/series/resample.ts';

/** Each place's reports are [day, value, day known]. */
function datasetOf(kind, places) {
  const observations = (reports = []) => ({
    firstDay: Int32Array.from(reports, ([day]) => day),
    lastDay: Int32Array.from(reports, ([day]) => day),
    knownDay: Int32Array.from(reports, ([day, , known]) => known ?? day),
    value: Float64Array.from(reports, ([, value]) => value),
  });
  const defaults = {
    aliases: [],
    codes: [],
    parentId: null,
    mergedInto: null,
    leftOut: false,
    neighbours: [],
    populations: [],
  };
  return {
    places: places.map((place, index) => ({ ...defaults, id: index + 1, name: `P${index + 1}`, ...place })),
    signals: [
      packSignal(
        { id: 1, name: 'cases', unit: '', kind, cadence: 'day' },
        new Map(places.map((place, index) => [index + 1, observations(place.reports)])),
      ),
    ],
  };
}

const daily = (dataset, origin, days) =>
  viewAsOf(dataset, origin)
    .signal('cases')
    .places.map((place) => [...observedValues(place, 'new', [0, ...days])]);

test('a revision is seen from the day it became known, and a withdrawn value is unknown', () => {
  const dataset = datasetOf('new', [
    {
      reports: [
        [1, 5],
        [1, 8, 4],
        [2, 6],
        [2, NaN, 5],
        [3, 7],
      ],
    },
  ]);
  expect(daily(dataset, 2, [1, 2, 3])).toEqual([[5, 6, NaN]]);
  expect(daily(dataset, 4, [1, 2, 3])).toEqual([[8, 6, 7]]);
  expect(daily(dataset, 5, [1, 2, 3])).toEqual([[8, NaN, 7]]);
});

test('days after the last total are not interpolated from the next one', () => {
  const dataset = datasetOf('cumulative', [
    {
      reports: [
        [1, 10],
        [3, 20],
        [5, 100],
      ],
    },
  ]);
  expect(daily(dataset, 4, [1, 2, 3, 4])).toEqual([[NaN, 5, 5, NaN]]);
  expect(viewAsOf(dataset, 4).earlier(9).origin).toBe(4);
});

test('populations and places are those known at the origin', () => {
  const populations = [
    { day: null, people: 100 },
    { day: 5, people: 200 },
  ];
  const dataset = datasetOf('new', [
    { reports: [[1, 1]], populations },
    { reports: [[5, 1]] },
    { reports: [[1, 1]], leftOut: true },
  ]);
  const seen = (origin) =>
    viewAsOf(dataset, origin)
      .signal('cases')
      .places.map(({ name, population }) => [name, population]);
  expect(seen(4)).toEqual([['P1', 100]]);
  expect(seen(5)).toEqual([
    ['P1', 200],
    ['P2', undefined],
  ]);
});

test('parts of a place add up although they report on different days', () => {
  const dataset = datasetOf('cumulative', [
    { populations: [{ day: null, people: 900 }] },
    {
      mergedInto: 1,
      reports: [
        [1, 10],
        [3, 14],
        [5, 20],
      ],
    },
    {
      mergedInto: 1,
      reports: [
        [2, 100],
        [4, 120],
      ],
    },
  ]);
  expect(daily(dataset, LATEST, [1, 2, 3, 4, 5])).toEqual([[NaN, 2, 12, 13, NaN]]);
  expect(viewAsOf(dataset, LATEST).signal('cases').places[0].population).toBe(900);
});

test('a renamed place goes on from its old total', () => {
  const dataset = datasetOf('cumulative', [
    {
      reports: [
        [3, 20],
        [4, 21],
      ],
    },
    {
      mergedInto: 1,
      reports: [
        [1, 10],
        [2, 14],
      ],
    },
  ]);
  expect(daily(dataset, LATEST, [1, 2, 3, 4])).toEqual([[NaN, 4, 6, 1]]);
});

test('a partly known period is scaled up for counts and averaged for levels', () => {
  const series = {
    firstDay: Int32Array.of(1, 3),
    lastDay: Int32Array.of(2, 3),
    value: Float64Array.of(6, 3),
  };
  expect(resample(series, 'new', [0, 4])).toEqual({
    value: Float64Array.of(12),
    coverage: Float64Array.of(0.75),
  });
  expect(resample(series, 'level', [0, 4]).value[0]).toBe(5);
});

test('a late report does not read as a fall', () => {
  const dataset = datasetOf('new', [
    {
      reports: [
        [1, 10],
        [2, 15],
      ],
    },
    { reports: [[1, 100]] },
  ]);
  const overview = seriesOverview(viewAsOf(dataset, LATEST).signal('cases'), 'day');
  expect(overview.headline).toContain('1 of 2 places reported 15 cases, 50% more than the day before');
  expect([...overview.reports]).toEqual([1, 1, 1, 0]);
});
