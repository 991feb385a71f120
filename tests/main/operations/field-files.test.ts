import { readFileSync } from 'node:fs';
import AdmZip from 'adm-zip';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { Workspace } from '../../../src/main/operations/index.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
let projects = 0;
beforeEach(async () => {
  await workspace.call('project.create', { path: scratch(`${++projects}.epidesk`) });
});
afterAll(() => workspace.dispose());

const request = (name, content, choices) => ({ files: [scratch(name, content)], choices });
const inspect = (...file) => workspace.call('import.inspect', request(...file));
const commit = (...file) => workspace.call('import.commit', request(...file));
const namesOf = ({ places }) => places.map(({ name }) => name);
const COUNTS = { kind: 'counts', counts: 'new' };
const TEXT = 'Schools will close across the district from Monday';

const table = (names, days = ['2021-01-03', '2021-01-10']) =>
  `date,location,cases\n${days.flatMap((day) => names.map((name) => `${day},${name},12\n`)).join('')}`;

function encode(text, encoding) {
  const letters = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Buffer.from([...text].map((letter) => letters.indexOf(letter)));
}

function zip(files) {
  const archive = new AdmZip();
  for (const [name, text] of Object.entries(files)) archive.addFile(name, Buffer.from(text));
  return archive.toBuffer();
}

test('a small table in Western European text keeps its names', async () => {
  for (const names of [['Ségou', 'São Paulo'], ['Bogotá'], ['Áncash', 'Bié', 'Grand’Anse']])
    expect(namesOf(await inspect('small.csv', encode(table(names), 'windows-1252'), COUNTS))).toEqual(names);
});

test('UTF-16 is read in either byte order', async () => {
  const bytes = Buffer.from(`\ufeff${table(['عدن'])}`, 'utf16le');
  expect(namesOf(await inspect('little.csv', bytes, COUNTS))).toEqual(['عدن']);
  expect(namesOf(await inspect('big.csv', bytes.swap16(), COUNTS))).toEqual(['عدن']);
});

test('garbled names and documents are not stored', async () => {
  await expect(commit('osh.csv', encode(table(['Ош']), 'windows-1251'), COUNTS)).rejects.toThrow(
    '--encoding',
  );
  const news = encode('date,text\n2021-01-03,Школы закрыты с понедельника', 'windows-1251');
  await expect(commit('news.csv', news, { kind: 'documents' })).rejects.toThrow('--encoding');
  const { preview } = await commit('news.csv', news, { kind: 'documents', encoding: 'windows-1251' });
  expect(preview.rows[0]).toContain('Школы закрыты с понедельника');
});

test('letters of another script are asked about, and the answer does not spoil a later issue in UTF-8', async () => {
  const names = ['عدن'];
  const bytes = encode(table(names), 'windows-1256');
  const [question] = (await inspect('week-1.csv', bytes, COUNTS)).questions;
  const { choices } = question.answers.find(({ label }) => label === 'Arabic');
  await expect(commit('week-1.csv', bytes, COUNTS)).rejects.toThrow('--encoding windows-1256');
  expect(namesOf(await commit('week-1.csv', bytes, { ...COUNTS, ...choices }))).toEqual(names);
  const next = await commit('week-2.csv', table(names, ['2021-01-17']), { kind: 'counts' });
  expect([next.reused, namesOf(next)]).toEqual(['week-1.csv', names]);
});

test('counts for periods longer than a month are refused with that cause', async () => {
  for (const [periods, text] of [
    ['quarter', table(['North'], ['2021Q1', '2021Q2'])],
    ['quarter', table(['North'], ['January - March 2021', '2e trimestre 2021'])],
    ['quarter', 'year,quarter,district,cases\n2021,1,North,4\n2021,2,North,5'],
    ['quarter', 'district,Q1 2021,Q2 2021\nNorth,4,5'],
    ['half-year', table(['North'], ['2021S1', '2021S2', '2022S1'])],
    ['year', table(['North'], ['2021', '2022'])],
  ])
    await expect(commit('long.csv', text, COUNTS)).rejects.toThrow(`the reports are by ${periods},`);
});

test('documents and interventions are read from a zip archive, under two header rows', async () => {
  const bytes = zip({
    'README.md': 'About this download',
    'Kenya/2020-03-15 note.txt': `${TEXT}, said the note.`,
    'news.csv': `Date,Country,Article,\n,,Title,Text\n2020-03-01,Peru,Closure,${TEXT}`,
  });
  expect(await workspace.call('import.guess', { files: [scratch('press.zip', bytes)] })).toEqual([
    'documents',
  ]);
  expect((await inspect('press.zip', bytes, { kind: 'documents' })).preview.rows).toEqual([
    ['2020-03-15', 'Kenya', `${TEXT}, said the note.`],
    ['2020-03-01', 'Peru', `Closure · ${TEXT}`],
  ]);
  const measures = 'Date,Country,Measure,\n,,Masks,Curfew\n2020-03-01,Peru,x,\n2020-03-08,Chad,,x';
  const { preview, rows } = await commit('measures.zip', zip({ 'a.csv': measures }), {
    kind: 'interventions',
  });
  expect(preview.rows.map(([, place, measure]) => `${place} ${measure}`)).toEqual([
    'Peru Masks',
    'Chad Curfew',
  ]);
  expect(rows).toMatchObject({ read: 2, used: 2 });
});

test("next week's documents take the earlier choices, and another source's only its columns", async () => {
  const news = (date) =>
    `date,original,english\n${date},Las escuelas del distrito cierran el lunes,${TEXT} ${date}`;
  const choices = { columns: { text: 'english' }, dates: 'mdy', location: 'Peru', name: 'press' };
  await commit('news March.csv', news('03/04/2020'), { kind: 'documents', ...choices });
  const path = scratch('news April.csv', news('04/05/2020'));
  expect(await workspace.call('import.recognise', { path })).toBe('documents');
  const next = await workspace.call('import.commit', { files: [path], choices: { kind: 'documents' } });
  expect(next.preview.rows).toEqual([['2020-04-05', 'Peru', `${TEXT} 04/05/2020`]]);
  const other = await commit('radio.csv', news('25/04/2020'), { kind: 'documents' });
  expect(other.preview.rows).toEqual([['2020-04-25', '–', `${TEXT} 25/04/2020`]]);
  expect((await workspace.call('project.summary', {})).collections).toMatchObject([
    { name: 'press', documents: 2 },
    { name: 'radio', documents: 1 },
  ]);
});

test("next week's interventions take the earlier choices", async () => {
  const measures = (date) => `date,country,what\n${date},Peru,Masks`;
  await commit('measures-1.csv', measures('03/04/2020'), {
    kind: 'interventions',
    columns: { labels: 'what' },
    dates: 'dmy',
  });
  const next = await commit('measures-2.csv', measures('10/04/2020'), { kind: 'interventions' });
  expect([next.reused, next.preview.rows]).toEqual(['measures-1.csv', [['2020-04-10', 'Peru', 'Masks']]]);
});

test.each(['events', 'documents', 'interventions'])(
  'every rejected row of %s is saved whole',
  async (kind) => {
    const bad = Array.from({ length: 250 }, (_, row) => `soon,Peru,Masks,,row ${row}`);
    const text = ['date,country,measure,text,remark', `2020-03-01,Peru,Masks,${TEXT},first`, ...bad].join(
      '\n',
    );
    const columns = kind === 'documents' ? { text: 'text' } : { date: 'date' };
    const path = scratch(`rejected ${kind}.csv`);
    expect(
      await workspace.call('import.saveRejected', { ...request('some.csv', text, { kind, columns }), path }),
    ).toBe(250);
    const lines = readFileSync(path, 'utf8').trim().split(/\r?\n/);
    expect([lines[0], lines.length]).toEqual(['reason,date,country,measure,text,remark', 251]);
    expect(lines[250]).toMatch(/row 252.*,soon,Peru,Masks,,row 249$/);
  },
);

test('among the country codes of interventions, NA is Namibia', async () => {
  const text = 'date,country,measure\n2020-03-01,NA,Masks\n2020-03-01,PE,Masks';
  const { places } = await inspect('codes.csv', text, { kind: 'interventions' });
  expect(places.map(({ place }) => place)).toEqual(['Namibia', 'Peru']);
});
