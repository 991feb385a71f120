import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { afterAll, expect, test } from 'vitest';
import { dayOf } from '../../../src/domain/day.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { readProject } from '../../../src/main/store/read/connection.ts';
import { readDataset } from '../../../src/main/store/read/dataset.ts';
import { viewAsOf } from '../../../src/methods/series/as-of.ts';
import cases from '../../fixtures/inputs/cases.json' with { type: 'json' };
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
afterAll(() => workspace.dispose());

let made = 0;
const freshPath = () => scratch(`${++made}.epidesk`);
const newProject = async () => (await workspace.call('project.create', { path: freshPath() })).path;
const summary = async () => (await workspace.call('project.summary', {}))!;

function importText(text: string, choices = {}) {
  const files = [scratch(`${++made}.csv`, text)];
  return workspace.call('import.commit', { files, choices: { kind: 'counts', ...choices } });
}

/** Known values by place and date. */
async function series(signal = 'cases') {
  const values = {};
  for (const { location, date, value } of parse(await workspace.call('series.export', { signal }), {
    columns: true,
    bom: true,
  })) {
    values[location] ??= {};
    if (value !== '') values[location][date] = Number(value);
  }
  return values;
}

test.each(cases)('$file: $why', async ({ file, options, refusal, cases = {}, totals = {}, places }) => {
  const { as: kind, ...choices } = Object.fromEntries(
    [...options.matchAll(/--(\w+) ([\w-]+)/g)].map((match) => match.slice(1)),
  );
  const create = freshPath();
  const importing = workspace.call('import.commit', {
    files: [`tests/fixtures/inputs/${file}`],
    choices: { kind, ...choices },
    create,
  });
  if (refusal) {
    await expect(importing).rejects.toThrow(refusal);
    return expect(existsSync(create)).toBe(false);
  }
  await importing;
  const found = await series();
  for (const [place, values] of Object.entries(cases)) {
    for (const [date, value] of Object.entries(values)) expect(found[place][date] ?? null).toBe(value);
  }
  for (const [place, total] of Object.entries(totals)) {
    expect(Object.values(found[place]).reduce((sum, value) => sum + Math.abs(value))).toBeCloseTo(total);
  }
  if (places) expect(Object.keys(found)).toEqual(places);
});

const FIRST_ISSUE = 'date,district,cases\n2022-05-01,Bo,5\n2022-05-08,Bo,7\n2022-05-15,Bo,9\n';
const SECOND_ISSUE = `${FIRST_ISSUE.replace(',7', ',8')}2022-05-22,Bo,4\n`;

test('a newer issue adds new values at their period’s end and revisions on its own date', async () => {
  const path = await newProject();
  await importText(FIRST_ISSUE, { counts: 'new' });
  expect((await importText(SECOND_ISSUE)).summary).toMatch(/^1 new value and 1 revised value/);
  const dataset = readProject(path, readDataset);
  const knownOn = (date: number) => [
    ...viewAsOf(dataset, dayOf(2022, 5, date)).signal('cases').places[0].value,
  ];
  expect(knownOn(21)).toEqual([5, 7, 9]);
  expect(knownOn(22)).toEqual([5, 8, 9, 4]);

  const before = await summary();
  for (const issue of [SECOND_ISSUE, FIRST_ISSUE])
    expect((await importText(issue)).summary).toMatch(/^Nothing new/);
  expect(await summary()).toEqual(before);
});

test('a file with one new week takes the signal’s kind and cadence', async () => {
  await newProject();
  await importText(FIRST_ISSUE, { counts: 'new' });
  await importText('date,district,cases\n2022-05-29,BO,14');
  expect((await series()).Bo).toEqual({
    '2022-05-01': 5,
    '2022-05-08': 7,
    '2022-05-15': 9,
    '2022-05-29': 14,
  });
});

test.each([
  ['an older issue', 'date,district,cases\n2022-05-01,Bo,5\n2022-05-08,Bo,6', {}, '--issued'],
  [
    'weeks that end on another day',
    'date,district,cases\n2022-05-07,Bo,5\n2022-05-14,Bo,6',
    {},
    'counted twice',
  ],
  ['months', 'month,district,cases\n2022-07,Bo,5\n2022-08,Bo,6', {}, 'monthly'],
  ['running totals', SECOND_ISSUE, { counts: 'cumulative' }, 'holds new counts'],
  ['a bad value', `${FIRST_ISSUE}2022-05-22,Kono,1O`, {}, 'row 5, column "cases": "1O"'],
])('%s cannot join weekly counts, and change nothing', async (_, text, choices, message) => {
  await newProject();
  await importText(FIRST_ISSUE, { counts: 'new' });
  const before = await summary();
  await expect(importText(text, choices)).rejects.toThrow(message);
  expect(await summary()).toEqual(before);
});

test('parts are summed, populations match by code, and unused columns are not stored', async () => {
  const path = await newProject();
  const rows = ['2022-05-01', '2022-05-08'].flatMap((date) =>
    ['Port,#N/A,1', 'Valley,#N/A,2', 'Amran,29,3', 'Marib,26,4'].map(
      (row) => `${date},${row},Dr Placeholder`,
    ),
  );
  await importText(['date,governorate,pcode,cases,reporter', ...rows].join('\n'), {
    counts: 'new',
    aliases: { Port: 'Coast', Valley: 'Coast' },
  });
  const { problems } = await importText(
    "admin1Name,admin1Pcode,F,M,T\nAmran,YE29,4,5,900\nMa'areb,YE26,3,4,700\nIsland,YE32,1,1,200",
    { kind: 'population' },
  );
  expect(problems).toEqual([{ kind: 'notice', message: expect.stringMatching(/no population.*: Coast\.$/) }]);
  expect((await series()).Coast).toEqual({ '2022-05-01': 3, '2022-05-08': 3 });
  expect((await summary()).places.find(({ name }) => name === 'Marib')).toMatchObject({
    aliases: ["Ma'areb"],
    codes: ['26', 'YE26'],
    populations: [{ day: null, people: 700 }],
  });
  await workspace.call('project.close', {});
  expect(readFileSync(path).includes('Placeholder')).toBe(false);
});

test('equal counts for men and women are not taken for a repeated row', async () => {
  await newProject();
  const text =
    'date,district,sex,cases\n2022-05-01,Bo,F,5\n2022-05-01,Bo,M,5\n2022-05-08,Bo,F,2\n2022-05-08,Bo,M,2';
  await expect(importText(text, { counts: 'new' })).rejects.toThrow('group=sex');
  await importText(text, { counts: 'new', columns: { group: 'sex' } });
  expect((await series()).Bo).toEqual({ '2022-05-01': 10, '2022-05-08': 4 });
});
