import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { afterAll, expect, test } from 'vitest';
import { dayOf } from '../../src/domain/day.ts';
import { Workspace } from '../../src/main/operations/index.ts';
import { plan, saveRejected } from '../../src/workers/ingest.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
afterAll(() => workspace.dispose());
let made = 0;

const request = (lines: string[], choices = {}) => ({
  files: [scratch(`${++made}.csv`, lines.join('\n'))],
  choices: { kind: 'counts', counts: 'new', ...choices },
});
const inspect = async (lines: string[], choices = {}) =>
  (await plan(request(lines, choices), () => {})).inspection;

/** Values by "signal place". */
async function read(lines: string[], choices = {}) {
  const { inspection, changes } = await plan(request(lines, choices), () => {});
  expect(inspection.questions).toEqual([]);
  const series = changes.signals.flatMap(({ signal, observations }) =>
    [...observations].map(([id, { value }]) => [
      `${signal.name} ${changes.places.find((place) => place.id === id).name}`,
      [...value],
    ]),
  );
  return { values: Object.fromEntries(series), ...inspection };
}

const LONG = [
  'date,district,indicator,value',
  '2021-03-07,Bo,Cases,5',
  '2021-03-07,Bo,Deaths,1',
  '2021-03-14,Bo,cases,7',
  '2021-03-14,Bo,Deaths,2',
];

test.each([
  ['variables in rows', LONG],
  [
    'variables in rows and dates in columns',
    ['indicator,district,2021-03-07,2021-03-14', 'Cases,Bo,5,7', 'Deaths,Bo,1,2'],
  ],
  ['year and week columns', ['year,ISO week,district,cases,deaths', '2021,9,Bo,5,1', '2021,10,Bo,7,2']],
  [
    'HXL attributes in any order',
    [
      'a,b,c,d',
      '#date,#adm1 +name,#affected+new+infected,#affected +dead +infected',
      '2021-03-07,Bo,5,1',
      '2021-03-14,Bo,7,2',
    ],
  ],
  [
    'hubverse versions',
    [
      'as_of,target_end_date,location,target,observation',
      '2021-03-10,2021-03-07,Bo,wk inc case,4',
      '2021-03-17,2021-03-07,Bo,wk inc case,5',
      '2021-03-17,2021-03-14,Bo,wk inc case,7',
      '2021-03-10,2021-03-07,Bo,wk inc death,1',
      '2021-03-17,2021-03-14,Bo,wk inc death,2',
    ],
  ],
])('%s', async (_, lines) => {
  expect((await read(lines)).values).toEqual({ 'cases Bo': [5, 7], 'deaths Bo': [1, 2] });
});

test('a variable can be named, or kept by a filter', async () => {
  expect((await read(LONG, { columns: { cholera: 'Cases' } })).values['cholera Bo']).toEqual([5, 7]);
  const { values, rows } = await read(LONG, { filter: { Indicator: ['deaths'] } });
  expect(values).toEqual({ 'deaths Bo': [1, 2] });
  expect(rows).toMatchObject({ read: 4, used: 2, leftOut: 2 });
  await expect(read(LONG, { filter: { indicator: ['dead'] } })).rejects.toThrow(/has no "dead"/);
});

test('a repeated row is reported with its place and date', async () => {
  const { rows, problems } = await read([...LONG, LONG[1]]);
  expect(rows).toMatchObject({ read: 5, used: 4, repeated: 1 });
  expect(problems.find(({ kind }) => kind === 'repair').message).toMatch(/Bo, 7 Mar 2021: .*row 6 repeats/);
});

test('rejected rows stop the import, and are saved as text with their reasons', async () => {
  const lines = [...LONG, '2021-03-21,Bo,Cases,=1+1', '2021-02-30,Bo,Cases,3', '2021-03-28,Bo,,3'];
  expect((await inspect(lines)).questions[0].option).toBe('--skip-bad-rows');
  const [path, input] = [scratch('rejected.csv'), request(lines)];
  expect(await saveRejected({ ...input, path }, () => {})).toBe(3);
  const saved = parse(readFileSync(path), { bom: true, columns: true });
  expect(saved[0]).toMatchObject({ value: "'=1+1", reason: expect.stringContaining('row 6') });
  await expect(saveRejected({ ...input, path: input.files[0], replace: true }, () => {})).rejects.toThrow(
    /another name/,
  );
});

const LIST = [
  'ID,Name,Onset date,District,Status',
  '1,Placeholder A,2022-05-14,Kole,Confirmed',
  '2,Placeholder B,2022-05-14,kole,confirmed',
  '3,Placeholder C,2022-05-15,Lira,Discarded',
  '4,Placeholder D,2022-05-16,Kole,Confirmed',
];
const kind = 'line-list';

test('a line list is filtered, and counted up to the day on which it is complete', async () => {
  const filter = { status: ['CONFIRMED'] };
  const { values, rows } = await read([...LIST, LIST[1], '5,,,,', 'Source: clinic,,,,'], {
    kind,
    filter,
    completeUntil: dayOf(2022, 5, 17),
  });
  expect(values).toEqual({ 'cases Kole': [2, 0, 1, 0], 'cases Lira': [0, 0, 0, 0] });
  expect(rows).toEqual({ read: 7, used: 3, repeated: 1, leftOut: 3, rejected: 0 });
  const early = await read(LIST, { kind, filter: { District: ['Kole'] }, completeUntil: dayOf(2022, 5, 15) });
  expect(early.values).toEqual({ 'cases Kole': [2, 0] });
});

test('cases without an identifier may look alike', async () => {
  expect((await read(['date,district', '2022-05-14,Kole', '2022-05-14,Kole'], { kind })).values).toEqual({
    'cases Kole': [2],
  });
});

test('a case with no date, or with one years after the rest, is asked about', async () => {
  expect((await inspect([...LIST, '5,Placeholder E,,Kole,'], { kind })).questions[0].message).toMatch(
    /row 6.*no date/,
  );
  expect(
    (await inspect([...LIST, '5,Placeholder E,2032-05-16,Kole,'], { kind })).questions[0].option,
  ).toMatch(/complete-until/);
});

test('names are never a place or a filter', async () => {
  await expect(read(LIST, { kind, columns: { location: 'Name' } })).rejects.toThrow(/who a patient is/);
  await expect(read(LIST, { kind, filter: { Name: ['Placeholder A'] } })).rejects.toThrow(/who a patient is/);
  const { values } = await read(['Name,date', 'Placeholder A,2022-05-14'], { kind });
  expect(values).toEqual({ 'cases Whole area': [1] });
});

test('a newer line list adds and withdraws cases, and no name is stored', async () => {
  const create = scratch('list.epidesk');
  await workspace.call('import.commit', { ...request(LIST, { kind }), create });
  const newer = [...LIST.toSpliced(3, 1), '5,Placeholder E,2022-05-15,Kole,Confirmed'];
  const { differences } = await workspace.call('import.commit', request(newer, { kind }));
  expect(differences.revisions.map(({ place, after }) => [place, after]).sort()).toEqual([
    ['Kole', 1],
    ['Lira', 0],
  ]);
  await workspace.call('project.create', { path: scratch('other.epidesk') });
  expect(readFileSync(create, 'latin1')).toContain('Kole');
  expect(readFileSync(create, 'latin1')).not.toMatch(/placeholder/i);
});
