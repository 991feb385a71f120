import { expect, test } from 'vitest';
import { viewWithWholeArea } from '../../../src/domain/whole-area.ts';
import { spreadSeries } from '../../../src/methods/index/spread.ts';
import { LATEST, viewAsOf } from '../../../src/methods/series/as-of.ts';
import { describeOutlook } from '../../../src/methods/series/outlook.ts';
import { seriesOverview } from '../../../src/methods/series/overview.ts';
import { wholeAreaCurve } from '../../../src/renderer/data/curve.ts';
import { forecastOf, series, week, weekly } from '../forecast/datasets.ts';

/** Two districts, their province, and a town outside it: 350 cases a week, each counted once. */
function bothLevels() {
  const dataset = weekly(...[100, 200, 300, 50].map((count) => series(12, () => count)));
  dataset.places[0].parentId = dataset.places[1].parentId = 3;
  return dataset;
}
const overviewOf = (dataset) => seriesOverview(viewAsOf(dataset, LATEST).signal('cases'), 'week');

test('reported totals leave out a province whose districts report', () => {
  const overview = overviewOf(bothLevels());
  expect([...overview.total]).toEqual(series(12, () => 350));
  expect(overview.headline).toMatch(/3 places reported 350 cases.*Place 1 was highest/);
  expect(overview.places).toHaveLength(4);
  expect(wholeAreaCurve(overview).placeCount).toBe(3);
  expect(wholeAreaCurve(overview, true).values[0]).toBe(20);
});

test('the forecast total, its words and its curve leave it out', () => {
  const forecast = forecastOf(bothLevels(), 'flat', week(11));
  const observed = overviewOf(bothLevels());
  expect(Math.abs(forecast.whole[11] - 350)).toBeLessThan(10);
  expect(describeOutlook(forecast, observed)).toMatch(/3 places add up to about 3\d\d .*about the same as/);
  expect(viewWithWholeArea({ forecast, observed }).observed.values.at(-1)).toBe(350);
});

test('a country is left out even if the provinces between do not report', () => {
  const dataset = bothLevels();
  dataset.places.push({ ...dataset.places[3], id: 9, name: 'Province', parentId: 3 });
  dataset.places[0].parentId = dataset.places[1].parentId = 9;
  expect(overviewOf(dataset).total[0]).toBe(350);
  expect(spreadSeries(dataset, { signal: 'cases', origin: week(11), smooth: 1 }).places).toBe(3);
});

test('a province counts until one of its districts has reported', () => {
  const dataset = weekly([NaN, NaN, 5], [9, 9, 9]);
  dataset.places[0].parentId = 2;
  const marks = (origin) =>
    viewAsOf(dataset, origin)
      .signal('cases')
      .places.map((place) => !!place.holdsOthers);
  expect([marks(week(1)), marks(week(2))]).toEqual([[false], [false, true]]);
});

test('beds add up over places, and temperatures and fractions are averaged', () => {
  const levelsOf = (name, ...values) => {
    const view = viewAsOf(weekly(...values.map((value) => series(4, () => value))), LATEST).signal('cases');
    return seriesOverview({ ...view, signal: { ...view.signal, name, kind: 'level' } }, 'week');
  };
  expect(levelsOf('beds', 20, 30).headline).toContain('beds stood at 50 in 2 places together');
  expect(levelsOf('temperature', 20, 30).headline).toContain('temperature averaged 25 over 2 places');
  expect(levelsOf('price', 1.5, 2.5).total.at(-1)).toBe(2);
});
