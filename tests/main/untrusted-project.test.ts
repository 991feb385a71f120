import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { refuseWildTimes } from '../../src/formats/grids/times.ts';
import { Workspace } from '../../src/main/operations/index.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace({ settingsFolder: scratch('settings') });
let copies = 0;

beforeAll(async () => {
  const rows = Array.from({ length: 10 }, (_, week) => formatDay(dayOf(2020, 11, 29) + 7 * week)).flatMap(
    (date, week) => [`${date},Bo,${8 + (week % 3)}`, `${date},Kono,5`],
  );
  await workspace.call('import.commit', {
    files: [scratch('cases.csv', ['date,district,cases', ...rows].join('\n'))],
    create: scratch('sound.epidesk'),
    choices: { kind: 'counts', counts: 'new' },
  });
  await workspace.call('import.commit', {
    files: [scratch('news.csv', 'date,country,text\n2021-01-05,Kenya,Schools close on Monday')],
    choices: { kind: 'documents' },
  });
  await workspace.call('forecast.run', { model: 'flat' });
  await workspace.call('index.run', {});
  await workspace.call('project.close', {});
});
afterAll(() => workspace.dispose());

function changedBy(sql: string): string {
  const path = scratch(`${++copies}.epidesk`);
  copyFileSync(scratch('sound.epidesk'), path);
  new Sqlite(path).exec(sql).close();
  return path;
}

async function expectRefused(sql: string, message: RegExp): Promise<void> {
  const path = changedBy(sql);
  const before = readFileSync(path);
  for (const readOnly of [false, true])
    await expect(workspace.call('project.open', { path, readOnly })).rejects.toThrow(message);
  expect(readFileSync(path).equals(before)).toBe(true);
}

test('a project that was only compacted opens', async () => {
  const summary = await workspace.call('project.open', { path: changedBy('VACUUM') });
  expect(summary.runs).toHaveLength(2);
});

test.each([
  'CREATE TRIGGER extra AFTER INSERT ON runs BEGIN DELETE FROM observations; END',
  'CREATE TRIGGER sqlitex AFTER INSERT ON runs BEGIN SELECT 1; END',
  'DROP VIEW published_imports; CREATE VIEW published_imports AS SELECT id FROM imports',
  'CREATE VIRTUAL TABLE extra USING fts5(text)',
  'ALTER TABLE places ADD COLUMN extra TEXT',
  'DROP TRIGGER documents_go_with_block',
  'PRAGMA user_version = 0',
  'PRAGMA user_version = -1',
])('another schema is refused and left unchanged: %s', (sql) => expectRefused(sql, /another program/));

test.each([
  'DELETE FROM project',
  "UPDATE imports SET file_names = '['",
  "UPDATE runs SET settings = 'null'",
  "UPDATE runs SET settings = json_set(settings, '$.horizons', 1e9)",
  "UPDATE runs SET settings = json_set(settings, '$.origin', 2e9)",
  "UPDATE signals SET cadence = 'never'",
  'UPDATE forecasts SET horizons = 2000000000',
  'UPDATE forecasts SET horizons = horizons + 1',
  'UPDATE observations SET last_report = 2000000000',
  'UPDATE observations SET given_values = zeroblob(3)',
  'UPDATE document_blocks SET last_id = 2000000000',
  'UPDATE collections SET documents = 2000000000',
])('damage is found on opening: %s', (sql) => expectRefused(sql, /is damaged/));

test.each([
  ["UPDATE forecasts SET notes = '['", 'forecast.export', { runId: 1 }],
  [`UPDATE observations SET last_days = x'${'ffffff7f'.repeat(10)}'`, 'series.export', {}],
  ["INSERT INTO label_queues VALUES (1, '', '[')", 'labelling.next', {}],
  ["UPDATE runs SET result = json_set(result, '$.result.days[1]', 2e9)", 'index.view', { runId: 2 }],
  [`UPDATE forecasts SET explanation = '{"deep": [{"horizons": 1e9}]}'`, 'forecast.view', { runId: 1 }],
  [`UPDATE forecasts SET notes = '${'['.repeat(1e5)}${']'.repeat(1e5)}'`, 'forecast.view', { runId: 1 }],
] as const)('damage is found on reading, case %#', async (sql, operation, input) => {
  await workspace.call('project.open', { path: changedBy(sql) });
  await expect(workspace.call(operation, input)).rejects.toThrow(/is damaged/);
});

test.each([
  ["UPDATE runs SET result = json_set(result, '$.result', 7)", 'index.view', { runId: 2 }],
  [`INSERT INTO report VALUES (1, '{"sections": [], "path": {}}')`, 'report.choices', {}],
] as const)('a value of the wrong shape gets a way out: %s', async (sql, operation, input) => {
  await workspace.call('project.open', { path: changedBy(sql) });
  await expect(workspace.call(operation, input)).rejects.toMatchObject({
    name: 'Refusal',
    message: expect.stringMatching(/may be damaged\. Make that result again/),
  });
});

test('paths in stored settings and choices are never followed', async () => {
  const path = scratch('theirs.html');
  await workspace.call('project.open', { path: changedBy('') });
  await workspace.call('report.write', { path, sections: ['findings'] });
  const report = readFileSync(path, 'utf8');
  const paths = `json_object('path', '${path}', 'replace', json('true'), 'create', '${path}.new')`;
  await workspace.call('project.open', {
    path: changedBy(`
      INSERT INTO report VALUES (1, json_patch('{"sections": ["forecast"], "comments": {}}', ${paths}));
      UPDATE runs SET settings = json_patch(settings, ${paths}), revision = 0;
      UPDATE imports SET choices = json_patch(choices, ${paths})`),
  });
  await expect(workspace.call('report.rewrite', {})).rejects.toThrow(/Choose where to save/);
  expect((await workspace.call('results.refresh', {})).refreshed).toEqual([]);
  const files = [scratch('cases.csv', 'date,district,cases\n2021-02-07,Bo,9\n2021-02-14,Bo,9')];
  await workspace.call('import.commit', { files, choices: { kind: 'counts' }, reuse: true });
  expect([readFileSync(path, 'utf8'), existsSync(`${path}.new`)]).toEqual([report, false]);
});

test('a grid cannot bring in days that would keep its project from opening', () => {
  expect(() => refuseWildTimes('rain.nc', [{ start: 1.6e9 }])).not.toThrow();
  expect(() => refuseWildTimes('rain.nc', [{ start: 1.6e9, end: 1.6e12 }])).toThrow(/outside the years/);
});
