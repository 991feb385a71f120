import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace({ settingsFolder: scratch('settings') });
const other = new Workspace({ settingsFolder: scratch('other settings') });
const lastDay = dayOf(2020, 12, 27);
const MEDIAN = [{ level: 0.5, id: 'CASES_MEDIAN' }];
let runId: number;

const exported = (input: object) => workspace.call('forecast.export', { runId, ...input });
const readCsv = (path: string) => parse(readFileSync(path), { columns: true, bom: true });

beforeAll(async () => {
  const rows = Array.from({ length: 20 }, (_, week) => formatDay(lastDay - 7 * week)).flatMap((date) => [
    `${date},=1+1,SL01,50`,
    `${date},Bo,SL02,8`,
  ]);
  const file = scratch('cases.csv', ['week ending,district,pcode,cases', ...rows].join('\n'));
  await workspace.call('project.create', { path: scratch('project.epidesk') });
  await workspace.call('import.commit', { files: [file], choices: { kind: 'counts', counts: 'new' } });
  ({ runId } = await workspace.call('forecast.run', { model: 'flat', horizons: 2 }));
});
afterAll(() => Promise.all([workspace.dispose(), other.dispose()]));

async function importedBack(file: string, choices = {}) {
  await other.call('project.create', { path: `${file}.epidesk` });
  await other.call('import.commit', {
    files: [file],
    choices: { kind: 'counts', counts: 'new', ...choices },
  });
  const { signals } = await other.call('project.summary', {});
  return parse(await other.call('series.export', { signal: signals[0].name, step: 'week' }), {
    bom: true,
    from: 2,
  });
}

test('a hub declares every value of its forecast, and its target data add up', async () => {
  const path = scratch('hub');
  await exported({ format: 'hub', path });
  const [task] = JSON.parse(readFileSync(join(path, 'hub-config/tasks.json'), 'utf8')).rounds[0].model_tasks;
  const rows = readCsv(join(path, 'model-output/epidesk-flat/2020-12-27-epidesk-flat.csv'));
  for (const [name, { required, optional }] of Object.entries<any>(task.task_ids))
    expect(new Set(rows.map((row) => row[name]))).toEqual(new Set((required ?? optional).map(String)));
  expect(task.task_ids.location.optional).toEqual(["'=1+1", 'Bo', 'All']);
  expect(readCsv(join(path, 'target-data/time-series.csv')).at(-1)).toEqual({
    target_end_date: '2020-12-27',
    target: 'wk inc cases',
    location: 'All',
    observation: '58',
  });
});

test('a hub replaces nothing unasked, and never orphans other forecasts', async () => {
  const path = scratch('edited hub');
  await exported({ format: 'hub', path });
  const admin = join(path, 'hub-config/admin.json');
  writeFileSync(admin, 'mine');
  await expect(exported({ format: 'hub', path })).rejects.toThrow('already exists');
  const earlier = await workspace.call('forecast.run', { model: 'flat', origin: lastDay - 7 });
  await expect(exported({ ...earlier, format: 'hub', path, replace: true })).rejects.toThrow(
    'other forecasts',
  );
  expect(readFileSync(admin, 'utf8')).toBe('mine');
});

test('DHIS2 values import back with their periods, across a week 53', async () => {
  const path = scratch('values.json');
  await exported({ format: 'dhis2', path, dataElements: MEDIAN });
  const set = JSON.parse(readFileSync(path, 'utf8'));
  expect(set).toMatchObject({ orgUnitIdScheme: 'CODE', dataElementIdScheme: 'CODE' });
  expect(set.dataValues[0]).toEqual({
    dataElement: 'CASES_MEDIAN',
    period: '2020W53',
    orgUnit: 'SL01',
    value: '50',
  });
  expect(await importedBack(path)).toEqual([
    ['SL01', '2021-01-03', '50'],
    ['SL01', '2021-01-10', '50'],
    ['SL02', '2021-01-03', '8'],
    ['SL02', '2021-01-10', '8'],
  ]);
});

test.each([
  [[], 'none is given'],
  [[{ level: 0.5, id: ' ' }], 'the median has no id'],
  [[{ level: 50, id: 'A' }], 'no quantile 50'],
  [[...MEDIAN, { level: 0.9, id: 'CASES_MEDIAN' }], 'two quantiles'],
  [[...MEDIAN, { level: 0.5, id: 'B' }], 'two data elements'],
])('DHIS2 refuses the data elements %j', async (dataElements, message) => {
  const path = scratch('refused.json');
  await expect(exported({ format: 'dhis2', path, dataElements })).rejects.toThrow(message);
  expect(existsSync(path)).toBe(false);
});

test('DHIS2 refuses months that are not calendar months', async () => {
  const run = await workspace.call('forecast.run', { model: 'flat', step: 'month', horizons: 1 });
  await expect(exported({ ...run, format: 'dhis2', dataElements: MEDIAN })).rejects.toThrow(
    'no period from 28 Dec 2020 to 27 Jan 2021',
  );
});

test('the HXL file has valid tags and no formula, and imports back', async () => {
  const path = scratch('hxl.csv');
  await exported({ format: 'hxl', path });
  const [tags, ...rows] = readCsv(path);
  for (const tag of Object.values(tags)) expect(tag).toMatch(/^#[a-z]\w*(\+[a-z]\w*)*$/);
  expect(rows.map((row) => row.Place)).toEqual(["'=1+1", "'=1+1", 'Bo', 'Bo', 'All', 'All']);
  expect((await importedBack(path)).filter(([name]) => name === 'Bo')).toEqual([
    ['Bo', '2021-01-03', '8'],
    ['Bo', '2021-01-10', '8'],
  ]);
});

test('GeoJSON needs outlines, and winds them by the right-hand rule', async () => {
  await expect(exported({ format: 'geojson' })).rejects.toThrow('Import a boundary file');
  const counterclockwise = (from: number, to: number) => [
    [from, from],
    [to, from],
    [to, to],
    [from, to],
    [from, from],
  ];
  const [outer, hole] = [counterclockwise(1, 4), counterclockwise(2, 3)];
  const geometry = { type: 'Polygon', coordinates: [outer.toReversed(), hole] };
  const features = [{ type: 'Feature', properties: { name: 'Bo' }, geometry }];
  const file = scratch('outlines.geojson', JSON.stringify({ type: 'FeatureCollection', features }));
  await workspace.call('import.commit', { files: [file], choices: { kind: 'boundaries' } });
  const map = JSON.parse(await exported({ format: 'geojson' }));
  expect(Object.keys(map)).toEqual(['type', 'features']);
  expect(map.features).toMatchObject([
    { properties: { name: '=1+1', median_1: 50 }, geometry: null },
    {
      properties: { name: 'Bo', code: 'SL02', start_2: '2021-01-04', end_2: '2021-01-10', median_2: 8 },
      geometry: { type: 'MultiPolygon', coordinates: [[outer, hole.toReversed()]] },
    },
    { properties: { name: 'All' }, geometry: null },
  ]);
});

test('DHIS2 names the places that have no code', async () => {
  const file = scratch('uncoded.csv', 'date,district,cases\n2021-01-03,Kono,4\n2021-01-10,Kono,6');
  const choices = { kind: 'counts', counts: 'new' };
  await other.call('import.commit', { files: [file], choices, create: scratch('uncoded.epidesk') });
  const run = await other.call('forecast.run', { model: 'flat' });
  await expect(
    other.call('forecast.export', { ...run, format: 'dhis2', dataElements: MEDIAN }),
  ).rejects.toThrow('has none for Kono');
});
