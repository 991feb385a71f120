import { readdirSync, readFileSync } from 'node:fs';
import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace({ settingsFolder: scratch('settings') });
const FORMULA = '=1+1';
const MARKUP = '<b>Bo</b>, "old"';
const lastDay = dayOf(2021, 1, 3) + 7 * 39;

beforeAll(async () => {
  const rows = Array.from({ length: 40 }, (_, week) => formatDay(lastDay - 7 * week)).flatMap((date) => [
    `${date},${FORMULA},50,20000`,
    `${date},"${MARKUP.replaceAll('"', '""')}",8,`,
  ]);
  const file = scratch('cases.csv', ['date,district,cases,population', ...rows].join('\n'));
  await workspace.call('project.create', { path: scratch('project.epidesk') });
  await workspace.call('import.commit', { files: [file], choices: { kind: 'counts', counts: 'new' } });
});
afterAll(() => workspace.dispose());

test('the hubverse file has every place, horizon and level, and no formula', async () => {
  const { runId } = await workspace.call('forecast.run', { model: 'flat', horizons: 2 });
  const rows = parse(await workspace.call('forecast.export', { runId }), { columns: true });
  expect(rows).toHaveLength(3 * 2 * 23);
  expect(new Set(rows.map((row) => row.location))).toEqual(new Set([`'${FORMULA}`, MARKUP, 'All']));
  expect(
    rows.find((row) => row.location === MARKUP && row.horizon === '2' && row.output_type_id === '0.5'),
  ).toEqual({
    reference_date: '2021-10-03',
    target: 'wk inc cases',
    horizon: '2',
    location: MARKUP,
    target_end_date: '2021-10-17',
    output_type: 'quantile',
    output_type_id: '0.5',
    value: '8',
  });
});

test('the workbook gives rates where populations are known, with names as text', async () => {
  const { runId } = await workspace.call('forecast.run', { model: 'flat', horizons: 1 });
  await workspace.call('forecast.export', {
    runId,
    format: 'excel',
    rates: true,
    path: scratch('forecast.xlsx'),
  });
  const { Sheets } = read(readFileSync(scratch('forecast.xlsx')));
  const rows = utils.sheet_to_json(Sheets.Forecast, { header: 1, raw: false });
  expect(rows).toContainEqual([FORMULA, '2021-10-10', ...Array(5).fill('25.00')]);
  expect(rows).toContainEqual([MARKUP, '2021-10-10']);
  expect(Object.values(Sheets.Forecast).filter((cell) => cell.f)).toEqual([]);
});

test('markup in a name stays text in the report', async () => {
  const { runId } = await workspace.call('forecast.run', { model: 'flat' });
  const report = await workspace.call('forecast.export', { runId, format: 'report' });
  expect(report).toContain('&#60;b&#62;Bo');
  expect(report).not.toMatch(/<b>|NaN|undefined/);
});

test('an export replaces no file unasked, and never a project', async () => {
  const path = scratch('kept.csv', 'mine');
  await expect(workspace.call('series.export', { path })).rejects.toThrow(/already exists/);
  expect(readFileSync(path, 'utf8')).toBe('mine');
  await workspace.call('series.export', { path, replace: true });
  expect(readFileSync(path, 'utf8')).toContain('location,date,value');
  await expect(
    workspace.call('series.export', { path: scratch('project.epidesk'), replace: true }),
  ).rejects.toThrow(/\.epidesk/);
  await expect(workspace.call('series.export', { path: scratch('absent/series.csv') })).rejects.toThrow(
    /folder does not exist/,
  );
  expect(readdirSync(scratch()).filter((name) => name.endsWith('.partial'))).toEqual([]);
});

test('a backtest adds the baseline and writes a file for each model and origin', async () => {
  const period = { from: lastDay - 28, to: lastDay, every: 2 };
  const { runId } = await workspace.call('backtest.run', { models: ['trend'], ...period });
  await workspace.call('backtest.export', { runId, path: scratch('hub') });
  expect(readdirSync(scratch('hub/model-output'))).toEqual(['epidesk-flat', 'epidesk-trend']);
  expect(readdirSync(scratch('hub/model-output/epidesk-trend'))).toEqual(
    ['2021-09-05', '2021-09-19', '2021-10-03'].map((date) => `${date}-epidesk-trend.csv`),
  );
  const { comparison } = await workspace.call('backtest.view', { runId });
  expect(comparison.overall.find(({ model }) => model === 'flat')).toMatchObject({
    count: 2 * (4 + 2),
    mae: 0,
  });
  const trace = await workspace.call('backtest.trace', { runId, model: 'trend', placeId: 1 });
  expect(trace.forecasts.map(({ placeIds }) => [...placeIds])).toEqual([[1], [1], [1]]);
});

test('a cancelled job stores nothing, and the pool works afterwards', async () => {
  const { runs } = await workspace.call('project.summary', {});
  const stop = workspace.subscribe((event) => {
    if (event.type === 'jobs' && event.jobs[0]) void workspace.call('jobs.cancel', { id: event.jobs[0].id });
  });
  await expect(workspace.call('backtest.run', { models: ['auto'] })).rejects.toMatchObject({
    name: 'Cancelled',
  });
  stop();
  expect((await workspace.call('project.summary', {})).runs).toEqual(runs);
  expect((await workspace.call('series.overview', {})).places).toHaveLength(2);
});

test.each([
  [{ model: 'oracle' }, /oracle.*flat/],
  [{ signal: 'rain' }, /"rain".*cases/],
  [{ origin: 0 }, /first report/],
  [{ horizons: 0 }, /horizons/],
])('%j is refused with its cause', async (input, cause) => {
  await expect(workspace.call('forecast.run', input)).rejects.toMatchObject({
    name: 'Refusal',
    message: expect.stringMatching(cause),
  });
});

test('a saved copy opens with its forecasts, which still show after their places are merged', async () => {
  const { runId } = await workspace.call('forecast.run', { model: 'flat' });
  await workspace.call('project.saveCopy', { path: scratch('copy.epidesk') });
  await workspace.call('project.open', { path: scratch('copy.epidesk') });
  expect((await workspace.call('project.recent', {})).map(({ name }) => name)).toEqual(['copy', 'project']);
  await workspace.call('places.merge', { placeId: 2, into: 1 });
  expect((await workspace.call('series.overview', {})).values.at(-1)).toBe(58);
  const view = await workspace.call('forecast.view', { runId });
  expect([view.run.stale, view.observed.places.length]).toEqual([true, 2]);
  await expect(workspace.call('places.merge', { placeId: 1, into: 2 })).rejects.toThrow(/its own parts/);
});
