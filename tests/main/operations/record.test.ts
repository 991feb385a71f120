import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../../src/main/operations/index.ts';
import { casesCsv, hubCsv, saturday } from '../../support/hub.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
const importCases = (weeks: number) =>
  workspace.call('import.commit', {
    files: [scratch('cases.csv', casesCsv(weeks))],
    choices: { kind: 'counts', counts: 'new' },
  });
const importHub = (model: string, text: string, target?: string) =>
  workspace.call('forecast.import', { files: [scratch(`2024-01-01-${model}.csv`, text)], target });
async function compare(...models: string[]) {
  const run = await workspace.call('backtest.run', { models });
  return workspace.call('backtest.view', run);
}

beforeAll(async () => {
  await workspace.call('project.create', { path: scratch('project.epidesk') });
  await importCases(30);
});
afterAll(() => workspace.dispose());

test('issued forecasts are scored as reports arrive, and those made afterwards stay out of the totals', async () => {
  const { runId } = await workspace.call('forecast.run', { model: 'trend' });
  expect((await workspace.call('record.view', {})).headline).toMatch(/^Waiting for reports to score 1 /);
  const { forecast } = await workspace.call('forecast.view', { runId });
  await importCases(31);
  for (const week of [20, 29])
    await workspace.call('forecast.run', { model: 'trend', origin: saturday(week) });
  const { entries, totals } = await workspace.call('record.view', {});
  expect(entries).toMatchObject([
    { runId, hindsight: false, scores: { count: 2 } },
    { hindsight: true, scores: { count: 8 } },
  ]);
  expect(totals).toMatchObject([{ model: 'trend', scores: { count: 2 } }]);
  expect(totals[0].scores.mae).toBeCloseTo(Math.abs(401 - forecast.quantiles[11]));
});

test('a hub’s horizon 0 is horizon 1, and all models are scored on the forecasts that it has', async () => {
  const text = hubCsv([20, 21], { locations: ['01', 'southby', 'US'], horizons: [-1, 0, 2] });
  const { notes } = await importHub('team-a', `${text}\n2024-05-25,01,0,rate change,2024-05-25,pmf,stable,1`);
  expect(notes.toSorted()).toEqual([
    '1 row skipped: output type “pmf”.',
    '138 rows skipped: no such place in the project (US).',
    '92 rows skipped: a period that was already over.',
  ]);
  const { run, comparison } = await compare('team-a', 'trend');
  expect(run.settings.origins).toEqual([saturday(19), saturday(20)]);
  expect(comparison.overall[0]).toMatchObject({ model: 'team-a', mae: 0 });
  expect(comparison.overall.map(({ count }) => count)).toEqual([8, 8, 8]);
  expect(new Set(comparison.byHorizon.map(({ horizon }) => horizon))).toEqual(new Set([1, 3]));
});

test('a later import adds to a model’s dates', async () => {
  await importHub('team-b', hubCsv([10]));
  await importHub('team-b', hubCsv([11]));
  expect(await workspace.call('forecast.imported', {})).toContainEqual({
    model: 'team-b',
    origins: [saturday(9), saturday(10)],
  });
  await expect(compare('team-a', 'team-b')).rejects.toThrow(/No date in that period/);
});

test('exported forecasts come back from a folder with the same scores', async () => {
  const { run } = await compare('team-a', 'trend');
  await workspace.call('backtest.export', { runId: run.id, path: scratch('hub') });
  expect(readdirSync(scratch('hub/model-output'))).toEqual(['epidesk-flat', 'epidesk-trend']);
  await workspace.call('forecast.import', { files: [scratch('hub')] });
  const { overall } = (await compare('epidesk-trend', 'trend')).comparison;
  const [one, other] = overall.filter(({ model }) => model !== 'flat');
  expect(one.count).toBe(16);
  expect(one.wis).toBeCloseTo(other.wis, 4);
});

test('what could be scored wrongly is refused with its cause', async () => {
  const deaths = hubCsv([20], { target: 'wk inc death' });
  await expect(importHub('c', deaths)).rejects.toThrow(/Which target is a forecast of cases/);
  expect((await importHub('flat', deaths, 'wk inc death')).models).toEqual(['imported-flat']);
  await expect(importHub('c', casesCsv(3))).rejects.toThrow(/lacks reference_date/);
  await expect(importHub('c', `${hubCsv([20])}x`)).rejects.toThrow(/row 93.*not a number/);
  await expect(importHub('c', hubCsv([20]).replaceAll(',0.99,', ',0.999,'))).rejects.toThrow(
    /not all of the 23/,
  );
  await expect(importHub('c', hubCsv([20], { horizons: [0] }).replaceAll('05-25', '05-26'))).rejects.toThrow(
    /another weekday/,
  );
});
