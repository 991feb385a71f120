import { readFileSync } from 'node:fs';
import { read, utils } from '@e965/xlsx';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { scratchFolder } from '../../support/scratch.ts';

const workspace = new Workspace();
const scratch = scratchFolder();
afterAll(() => workspace.dispose());

const START = dayOf(2024, 3, 1);
const rowsOf = (csv) =>
  csv
    .trim()
    .split('\n')
    .map((line) => line.split(','));
const bring = (name, lines) =>
  workspace.call('import.commit', {
    files: [scratch(name, lines.join('\n'))],
    choices: { kind: 'counts', counts: 'new' },
  });

beforeAll(async () => {
  await workspace.call('project.create', { path: scratch('index.epidesk') });
  const opening = { North: [0, 8, 4, 6], South: [0, 0, 4, -2] };
  const lines = Object.entries(opening).flatMap(([place, first], order) =>
    Array.from({ length: 70 }, (_, day) => {
      const cases = first[day] ?? Math.round((5 + 200 * Math.exp(-(((day - 40) / 12) ** 2))) / (1 + order));
      return [formatDay(START + day), place, cases, Math.round(Math.abs(cases) / 9) + (day % 2)].join();
    }),
  );
  await bring('counts.csv', ['date,district,cases,deaths', ...lines]);
});

test('the Spread Index takes counts as reported, and smooths only when asked', async () => {
  const opening = async (input) =>
    rowsOf(await workspace.call('spread.export', { ...input, forSpreadsheet: false })).slice(0, 5);
  expect(await opening({})).toEqual([
    ['date', 'spread'],
    ['2024-03-01', ''],
    ['2024-03-02', '0'],
    ['2024-03-03', '100'],
    ['2024-03-04', '0'],
  ]);
  // Shares of 12 to 4.
  expect(Number((await opening({ smooth: 2 }))[3][1])).toBeCloseTo(81.1278, 4);
});

test.each([
  [{ inputs: [{ signal: 'beds' }] }, /"beds".*cases/],
  [{ inputs: [{ signal: 'cases', per: 'Cases' }] }, /two different signals/],
  [{ inputs: [] }, /at least one signal/],
  [{ origin: START - 5 }, /Nothing was known/],
])('%j is refused', (input, message) => expect(workspace.call('index.run', input)).rejects.toThrow(message));

test('a run keeps its settings, exports alike as CSV and Excel, and goes stale', async () => {
  const { runId } = await workspace.call('index.run', { origin: START + 60 });
  const view = await workspace.call('index.view', { runId });
  expect(view.run.settings).toEqual({ ...(await workspace.call('index.defaults', {})), origin: START + 60 });
  expect(view).toMatchObject({
    run: { stale: false },
    whole: { direction: 'falling' },
    quadrant: 'weakWidespread',
  });
  expect(view.spread).toHaveLength(61);

  const rows = rowsOf(await workspace.call('index.export', { runId, forSpreadsheet: false }));
  expect(rows[0].join()).toBe('location,date,index,low,high');
  expect(rows[1].slice(0, 3)).toEqual(['All', '2024-03-01', '100']);
  expect(rows).toHaveLength(1 + 3 * 61);
  const { placeId, name, latest } = view.ranking[1];
  const [series] = await workspace.call('index.places', { runId, placeIds: [placeId] });
  expect(series.index.at(-1)).toBe(latest);
  expect(Number(rows.findLast(([location]) => location === name)![4])).toBeCloseTo(series.high.at(-1)!, 5);

  const path = scratch('index.xlsx');
  await workspace.call('index.export', { runId, format: 'excel', path });
  const cells = utils.sheet_to_json(read(readFileSync(path)).Sheets.Index, { header: 1 });
  expect(cells).toHaveLength(rows.length);
  expect(cells[100][2]).toBeCloseTo(Number(rows[100][2]), 5);
  await expect(workspace.call('index.export', { runId, path })).rejects.toThrow(/already exists/);

  await bring('later.csv', ['date,district,cases', '2024-05-10,North,3', '2024-05-11,North,4']);
  expect((await workspace.call('index.view', { runId })).run.stale).toBe(true);
});

test('a view is remembered only until the project changes', async () => {
  const overview = () => workspace.call('series.overview', { signal: 'cases', step: 'day' });
  const before = await overview();
  expect(await overview()).toBe(before);
  await bring('latest.csv', ['date,district,cases', '2024-05-12,North,77', '2024-05-13,North,78']);
  expect((await overview()).total.at(-1)).toBe(78);
});
