import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { forecastTable } from '../../../src/domain/forecast-table.ts';
import { writeHub } from '../../../src/formats/exports/hub.ts';
import { LATEST, viewAsOf } from '../../../src/methods/series/as-of.ts';
import { describeOutlook } from '../../../src/methods/series/outlook.ts';
import { seriesOverview } from '../../../src/methods/series/overview.ts';
import { forecastOf, series, week, weekly } from '../../methods/forecast/datasets.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const steady = (...levels: number[]) => weekly(...levels.map((level) => series(12, () => level)));

function viewOf(dataset): any {
  return {
    forecast: forecastOf(dataset, 'flat', week(11), { horizons: 1 }),
    observed: seriesOverview(viewAsOf(dataset, LATEST).signal('cases'), 'week'),
    targetDays: [week(12)],
  };
}

test('a hub’s total leaves out a province whose districts report', async () => {
  const dataset = steady(100, 200, 300);
  dataset.places[0].parentId = dataset.places[1].parentId = 3;
  await writeHub(
    { path: scratch('hub') },
    { view: viewOf(dataset), places: dataset.places, simulated: true },
  );
  expect(readFileSync(scratch('hub/target-data/time-series.csv'), 'utf8')).toMatch(/,All,300\n$/);
});

test('small fractions are not rounded to zero, and counts are whole', () => {
  expect(forecastTable(viewOf(steady(0.004))).rows[0][1]).toBe('0.004 (0.004 to 0.004)');
  expect(forecastTable(viewOf(steady(40.4))).rows[0][1]).toBe('40 (40 to 40)');
});

test('no place is said to have the most of no cases', () => {
  const { forecast, observed } = viewOf(steady(0, 0));
  expect(describeOutlook(forecast, observed)).not.toContain('Most');
});
