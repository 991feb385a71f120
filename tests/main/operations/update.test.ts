import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { BASELINE_MODEL } from '../../../src/domain/forecast.ts';
import { Workspace } from '../../../src/main/operations/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'epidesk-update-'));
const workspace = new Workspace();
const START = dayOf(2021, 1, 3);
let projects = 0;

beforeEach(
  async () => void (await workspace.call('project.create', { path: join(folder, `${++projects}.epidesk`) })),
);
afterAll(async () => {
  await workspace.dispose();
  rmSync(folder, { recursive: true });
});

function table(name: string, weeks: number, value = (week: number): unknown => 10 + (week % 3)): string[] {
  const rows = ['Aden', 'Taiz', 'Camp'].flatMap((place) =>
    Array.from({ length: weeks }, (_, week) => `${formatDay(START + 7 * week)},${place},${value(week)}`),
  );
  writeFileSync(join(folder, name), ['date,district,value', ...rows].join('\n'));
  return [join(folder, name)];
}
const commit = (files: string[], choices = {}) =>
  workspace.call('import.commit', { files, choices: { kind: 'counts', ...choices } });
const FIRST = { name: 'cholera', counts: 'new', drop: ['Camp'] };

test('a newer issue takes the earlier choices, and lists its revisions', async () => {
  await commit(table('first.csv', 6), { ...FIRST, issued: START + 40 });
  const files = table('other name.csv', 7, (week) => (week === 5 ? 20 : 10 + (week % 3)));
  expect(await workspace.call('import.recognise', { path: files[0] })).toBe('counts');
  const { reused, differences, choices } = await commit(files);
  expect(reused).toBe('first.csv');
  expect(choices!.issued).toBeUndefined();
  expect(differences).toMatchObject({ added: 2, revised: 2, unchanged: 10 });
  expect(differences!.revisions[0]).toEqual({
    signal: 'cholera',
    place: 'Aden',
    day: START + 35,
    before: 12,
    after: 20,
  });
  expect((await commit(table('third.csv', 8))).differences).toMatchObject({ added: 2 });
});

test('explicit choices win, and reuse can be declined', async () => {
  await commit(table('first.csv', 6), FIRST);
  const files = table('next.csv', 7);
  const aliased = await workspace.call('import.inspect', {
    files,
    choices: { kind: 'counts', aliases: { Camp: 'Aden' } },
  });
  expect(aliased.places.find(({ name }) => name === 'Camp')!.place).toBe('Aden');
  const afresh = await workspace.call('import.inspect', { files, choices: { kind: 'counts' }, reuse: false });
  expect(afresh.reused).toBeUndefined();
});

test('earlier choices that no longer fit are named as the cause', async () => {
  await commit(table('first.csv', 6), { name: 'cholera', counts: 'new', filter: { district: ['Camp'] } });
  const path = join(folder, 'no camp.csv');
  writeFileSync(path, 'date,district,value\n2021-02-14,Aden,3\n2021-02-14,Taiz,4');
  await expect(commit([path])).rejects.toThrow(/choices made for first.csv do not fit.*--no-reuse/s);
});

test('leave to skip bad rows holds for one issue only', async () => {
  await commit(table('first.csv', 12), { ...FIRST, skipBadRows: true });
  await expect(
    commit(table('next.csv', 13, (week) => (week === 12 ? '1o' : 10 + (week % 3)))),
  ).rejects.toThrow('--skip-bad-rows');
});

test('other figures under the same headers never replace a signal unasked', async () => {
  await commit(table('cholera 1.csv', 6), FIRST);
  const deaths = table('deaths 1.csv', 6, (week) => week % 2);
  await expect(commit(deaths)).rejects.toThrow('most of its figures differ');
  await commit(deaths, { name: 'deaths', counts: 'new' });
  expect((await commit(table('cholera 2.csv', 7))).summary).toContain('cholera as');
  expect((await commit(table('deaths 2.csv', 7, (week) => week % 2))).summary).toContain('deaths as');
});

test('one refresh makes each stale result again, the forecast from the newest data', async () => {
  await commit(table('first.csv', 20), FIRST);
  await workspace.call('forecast.run', { model: BASELINE_MODEL });
  await workspace.call('backtest.run', { models: [BASELINE_MODEL] });
  await workspace.call('index.run', {});
  expect(await workspace.call('results.stale', {})).toEqual([]);
  await commit(table('next.csv', 21));
  expect(await workspace.call('results.refresh', {})).toEqual({
    refreshed: ['forecast', 'index', 'comparison'],
    refusals: [],
  });
  const { runs } = (await workspace.call('project.summary', {}))!;
  expect(runs.find(({ method }) => method === 'forecast')).toMatchObject({
    stale: false,
    settings: { origin: START + 140 },
  });
  expect((await workspace.call('results.refresh', {})).refreshed).toEqual([]);
});
