import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../src/domain/day.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
const project = scratch('project.epidesk');

function epidesk(...words: string[]) {
  const env = { ...process.env, TZ: 'Pacific/Kiritimati', LC_ALL: 'de_DE.UTF-8' };
  return spawnSync(process.execPath, ['bin/epidesk.js', ...words], { encoding: 'utf8', env });
}

beforeAll(() => {
  // Ten cases a day, reported as running totals at uneven intervals.
  const days = Array.from({ length: 120 }, (_, day) => day).filter((day) => day % 7 === 0 || day % 5 === 0);
  const rows = days.map((day) => `${formatDay(dayOf(2021, 1, 1) + day)},01,${500 + 10 * day}`);
  const file = scratch('totals.csv', ['date,district,cases', ...rows].join('\n'));
  expect(epidesk('import', project, file, '--as', 'counts', '--counts', 'cumulative').status).toBe(0);
});

test('series prints totals as new counts, by day or by week', () => {
  expect(epidesk('series', project, 'cases').stdout).toMatch(
    /^location,date,value\n01,2021-01-01,\n01,2021-01-02,10\n/,
  );
  expect(epidesk('series', project, 'cases', '--step', 'week').stdout).toContain(
    '01,2021-01-03,\n01,2021-01-10,70\n',
  );
});

test('a forecast may be dated after the last report', () => {
  const { stdout, status } = epidesk(
    'forecast',
    project,
    '--model',
    'flat',
    '--step',
    'fortnight',
    '--as-of',
    '2021-05-03',
  );
  const medians = parse(stdout, { columns: true }).filter((row) => row.output_type_id === '0.5');
  expect(status).toBe(0);
  expect(medians.map((row) => [row.target_end_date, row.value])).toEqual(
    ['2021-05-17', '2021-05-31', '2021-06-14', '2021-06-28'].map((date) => [date, '140']),
  );
});

test('a refused export leaves no new forecast behind, and removes no earlier one', () => {
  const words = ['forecast', project, '--model', 'flat', '--as-of', '2021-02-10'];
  const isRecorded = () => epidesk('record', project).stdout.includes('2021-02-10');
  expect(epidesk(...words, '--format', 'geojson').stderr).toMatch(/needs the outlines/);
  expect(isRecorded()).toBe(false);
  expect(epidesk(...words).status).toBe(0);
  expect(epidesk(...words, '--format', 'geojson').status).toBe(1);
  expect(isRecorded()).toBe(true);
});

test('a backtest gives the same forecast as a lone run from the same origin', () => {
  const period = ['--from', '2021-03-20', '--to', '2021-03-26', '--every', '3'];
  const { stdout } = epidesk(
    'backtest',
    project,
    '--models',
    'auto',
    ...period,
    '--json',
    '--out',
    scratch('hub'),
  );
  expect(JSON.parse(stdout).settings.origins).toEqual(['2021-03-20', '2021-03-23', '2021-03-26']);
  expect(readFileSync(scratch('hub/model-output/epidesk-auto/2021-03-23-epidesk-auto.csv'), 'utf8')).toBe(
    epidesk('forecast', project, '--as-of', '2021-03-23').stdout,
  );
});

test('the index turns over when higher is better, and one place has no spread', () => {
  const rising = scratch('rising.epidesk');
  const rows = Array.from(
    { length: 30 },
    (_, day) => `${formatDay(dayOf(2021, 1, 1) + day)},A,${5 + day},100`,
  );
  const file = scratch('rising.csv', ['date,district,cases,tests', ...rows].join('\n'));
  epidesk('import', rising, file, '--as', 'counts', '--counts', 'new');
  const latest = (...words: string[]) => {
    const { stdout } = epidesk('index', rising, '--signals', '', '--ratio', 'cases/tests', ...words);
    return Number(parse(stdout, { columns: true }).findLast((row) => row.location === 'All').index);
  };
  expect(latest()).toBeGreaterThan(200);
  expect(latest('--higher-is-better', 'cases/tests')).toBeLessThan(100);
  expect(epidesk('spread', rising).stdout).toMatch(/^date,spread\n(2021-01-\d\d,\n){30}$/);
});

test.each([
  [['index', project, '--ratio', 'cases'], /cases\/tests/],
  [['index', project, '--higher-is-better', 'beds'], /"beds" is not among/],
  [['forecast', project, '--as-of', '3/4/2021'], /year-month-day/],
  [['forecast', project, '--horizons', '500'], /^horizons: give at most 120\.$/m],
  [['forecast', project, '--as-of', '9999-01-01'], /between the years 1500 and 2500/],
  [['forecast', project, '--format', 'excel'], /--out/],
  [['backtest', project, '--from', '2021-04-01', '--to', '2021-03-01'], /after the last/],
  [['series', scratch('absent.epidesk'), 'cases'], /no project at/],
  [['demo', project], /already exists/],
])('refusal %#: names the cause on standard error alone', (words, cause) => {
  const { status, stdout, stderr } = epidesk(...words);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(existsSync(scratch('absent.epidesk'))).toBe(false);
});

test('the demo prints a forecast and writes its report beside the project', () => {
  const { status, stdout } = epidesk('demo', scratch('demo.epidesk'));
  expect(status).toBe(0);
  expect(stdout).toMatch(/simulated[\s\S]*Harbour City +\d[\s\S]*demo\.html/);
  expect(readFileSync(scratch('demo.html'), 'utf8')).toMatch(/simulated[\s\S]*<svg[\s\S]*Relative WIS/);
});

test('a disagreement is settled from the command line', () => {
  const news = scratch('news.epidesk');
  epidesk(
    'import',
    news,
    scratch('news.jsonl', '{"id": "a", "text": "Masks are required on buses."}'),
    '--as',
    'documents',
  );
  const decide = (annotator, labels, ...more) =>
    epidesk('label', news, '--document', 'a', '--annotator', annotator, '--labels', labels, ...more);
  const unsettled = () => JSON.parse(epidesk('agreement', news, '--json').stdout).unsettled;
  decide('A', 'Masks');
  decide('B', 'none');
  expect(decide('C', 'Hats', '--settle').stderr).toContain('no label "Hats"');
  expect(unsettled()).toBe(1);
  decide('C', 'Masks', '--settle');
  expect(unsettled()).toBe(0);
});
