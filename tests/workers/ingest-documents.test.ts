import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { formatDay } from '../../src/domain/day.ts';
import { COUNTRIES, countryMentioned, countryOf } from '../../src/methods/places/countries.ts';
import { openDocuments, planDocuments } from '../../src/workers/ingest/documents.ts';
import { likelyKind } from '../../src/workers/ingest/guess.ts';

const folder = mkdtempSync(join(tmpdir(), 'epidesk-documents-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Buffer): string {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const lines = (records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');
const input = (files: string | string[], choices = {}) => ({
  files: [files].flat(),
  choices: { kind: 'documents' as const, ...choices },
  project: { places: [], signals: [] },
  boundaries: new Map(),
});

async function read(files: string | string[], choices = {}) {
  const { inspection, batches } = await openDocuments(input(files, choices), () => {});
  const documents = (await Array.fromAsync(batches())).flat();
  const { read, used, repeated, leftOut, rejected } = inspection.rows;
  expect(used + repeated + leftOut + rejected).toBe(read);
  return {
    ...inspection,
    ids: documents.map(({ givenId }) => givenId),
    texts: documents.map(({ text }) => text),
    dates: documents.map(({ day }) => (day === null ? null : formatDay(day))),
    where: documents.map(({ place }) => place),
    messages: inspection.problems.map(({ message }) => message).join('\n'),
  };
}
const TEXT = 'Schools will close from Monday';

test.each([
  ['YEM', 'Yemen'],
  ['اليمن', 'Yemen'],
  ['887', 'Yemen'],
  ['gb', 'United Kingdom'],
  ['U.S.A.', 'United States'],
  ['Côte d’Ivoire', "Côte d'Ivoire"],
  ['Corée du Sud', 'South Korea'],
  ['Alemania', 'Germany'],
  ['Viet Nam', 'Vietnam'],
  ["Korea, Democratic People's Republic of", 'North Korea'],
  ['Congo, Dem. Rep.', 'Democratic Republic of the Congo'],
  ['Congo', 'Republic of the Congo'],
  ['St. Lucia', 'Saint Lucia'],
  ['Georgia (state)', undefined],
  ['Aden', undefined],
  ['', undefined],
])('%s is %s', (text, name) => expect(countryOf(text)?.name).toBe(name));

test('every country is found by its own name and codes', () => {
  for (const country of COUNTRIES)
    for (const text of Object.values(country)) expect(countryOf(text)).toBe(country);
});

test('a file name gives a country only if it mentions one alone', () => {
  const names = ['news_south-sudan_2020', 'PapuaNewGuinea', 'KEN', 'used car prices', 'chad-niger', 'french'];
  expect(names.map((name) => countryMentioned(name)?.iso2)).toEqual([
    'SS',
    'PG',
    'KE',
    undefined,
    undefined,
    undefined,
  ]);
});

test('gzipped nested records keep their ids, their own calendar day and the publisher’s country', async () => {
  const source = { scopes: [{ country: 'US' }], locations: [{ country: 'NA', city: 'Windhoek' }] };
  const records = [
    `{"id": 1247000000000000001, "title": "Lockdown", "body": "${TEXT}\u2028at noon", "published_at": "2020-04-05 23:59:42-08:00", "source": ${JSON.stringify(source)}}`,
    '{"id": 2, "title": "No body"}',
    '{"id": 3, "bo',
    `{"id": "004", "body": "${TEXT}", "source": {"locations": []}}`,
  ];
  const result = await read(file('stories.jsonl.gz', gzipSync(`\ufeff${records.join('\r\n')}\n\n`)));
  expect(result).toMatchObject({
    ids: ['1247000000000000001', '004'],
    texts: [`Lockdown\n${TEXT}\u2028at noon`, TEXT],
    dates: ['2020-04-05', null],
    where: ['Namibia', null],
    rows: { read: 4, used: 2, rejected: 2 },
  });
  expect(result.messages).toMatch(/line 2: it has no text.*line 3: it is not one whole JSON record/s);
});

test('a field that first appears late is used, and one that never does is refused', async () => {
  const path = file(
    'late.jsonl',
    lines([...Array(9000).fill({ text: TEXT }), { text: TEXT, country: 'Tchad', date: 1586131182000 }]),
  );
  const { where, dates } = await read(path);
  expect([where.at(-1), dates.at(-1)]).toEqual(['Chad', '2020-04-05']);
  await expect(read(path, { columns: { date: 'when' } })).rejects.toThrow('has no column "when"');
});

test('any text comes back from JSON Lines and CSV as it went in', async () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'aé ,;"\n\u2028ي') })
    .map((middle) => `${TEXT}${middle}.`);
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1 }), async (texts) => {
      const csv = texts.map((text, id) => `${id},"${text.replaceAll('"', '""')}"`).join('\n');
      expect((await read(file('any.jsonl', lines(texts.map((text) => ({ text })))))).texts).toEqual(texts);
      expect((await read(file('any.csv', `id,text\n${csv}`), { encoding: 'utf-8' })).texts).toEqual(texts);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('one late date settles the order of a column, and one late accent its encoding', async () => {
  const rows = `date,text\n${`03/04/2020,${TEXT}\n`.repeat(9000)}`;
  const { dates, texts } = await read(file('order.csv', `${rows}03/25/2020,Les écoles sont fermées`));
  expect([dates[0], texts.at(-1)]).toEqual(['2020-03-04', 'Les écoles sont fermées']);
  const open = file('open.csv', rows);
  await expect(read(open)).rejects.toThrow('--dates dmy or --dates mdy');
  const both = await read([open, join(folder, 'order.csv')], { dates: 'dmy' });
  expect([both.dates[0], both.dates[9000]]).toEqual(['2020-04-03', '2020-03-04']);
});

test('spilt text is joined, and undated articles are kept apart', async () => {
  const sheet = utils.aoa_to_sheet([
    ['Fecha', 'Title', 'URL', 'Text'],
    ['9 March 2021 at 11:51 8 March 2021 at 05:30', 'One', 'https://example.org/1', TEXT],
    ['she says.'],
    ['March 9, 2021 at 5:30 p.m.', 'Two', 'https://example.org/2', TEXT],
    ['', '', '', 'Merged part.'],
    ['', 'Three', 'https://example.org/3', TEXT],
    ['', '', '', 'Loose part.'],
    ['4 enero 2022', 'Four', 'https://example.org/4', ''],
    ['soon', 'Five', 'https://example.org/5', TEXT],
  ]);
  sheet['!merges'] = ['A4:A5', 'B4:B5', 'C4:C5'].map(utils.decode_range);
  const path = file('luxemburg.xlsx', write(utils.book_new(sheet), { type: 'buffer' }));
  const result = await read(path);
  expect(result).toMatchObject({
    texts: [
      `One\n${TEXT}\nshe says.`,
      `Two\n${TEXT}\nMerged part.`,
      `Three\n${TEXT}\nLoose part.`,
      `Five\n${TEXT}`,
    ],
    dates: ['2021-03-09', '2021-03-09', null, null],
    where: Array(4).fill('Luxembourg'),
    rows: { read: 8, used: 7, rejected: 1 },
  });
  expect(result.messages).toContain('row 9: "soon" is not a day');
  expect((await read(path)).ids).toEqual(result.ids);
  expect(
    (await read(file('bare.csv', `date,country,text\n2020-03-01,Peru,${TEXT}\n,,${TEXT}`))).where,
  ).toEqual(['Peru', null]);
});

test('rows that an open quotation mark swallows are not taken for one article', async () => {
  const rows = [`"${TEXT}`, `${TEXT} for 5"`, TEXT].map((text) => `2020-03-01,${text}`);
  const { texts, messages } = await read(file('quote.csv', ['date,text', ...rows].join('\n')));
  expect(texts).toEqual([TEXT]);
  expect(messages).toContain('row 2: a quotation mark is not closed');
});

test('places other than countries stay as given, and can be renamed or left out', async () => {
  const path = file(
    'states.csv',
    `state;text\n${['CA', 'Aden', 'ADEN', 'Lahj', 'Abyan'].map((name) => `${name};${TEXT}`).join('\n')}`,
  );
  expect(await read(path, { aliases: { Lahj: 'Lahij' }, drop: ['abyan'] })).toMatchObject({
    where: ['CA', 'Aden', 'Aden', 'Lahij'],
    rows: { leftOut: 1 },
  });
});

test('a text file is a document, placed by its folder and dated by its name', async () => {
  const files = [file('Kenya/2020-03-15 china.txt', `${TEXT}\r\nAll of them.`), file('Kenya/empty.txt', '')];
  expect(await read(files)).toMatchObject({
    ids: ['2020-03-15 china'],
    texts: [`${TEXT}\nAll of them.`],
    dates: ['2020-03-15'],
    where: ['Kenya'],
    rows: { rejected: 1 },
  });
  expect((await read(files, { location: 'Mombasa' })).where).toEqual(['Mombasa']);
  expect(await likelyKind(join(folder, 'Kenya'))).toBe('documents');
});

test('files that cannot be read are refused with the cause', async () => {
  const whole = gzipSync(lines(Array(50).fill({ text: TEXT })));
  await expect(read(file('cut.jsonl.gz', whole.subarray(0, -12)))).rejects.toThrow('cut short');
  await expect(read(file('list.json', JSON.stringify([{ text: TEXT }])))).rejects.toThrow('JSON Lines');
  await expect(read(file('counts.csv', 'date,cases\n2020-01-01,4'))).rejects.toThrow('--column text=');
  await expect(read(file('headless.csv', `2020-01-01,${TEXT}\n`.repeat(3)))).rejects.toThrow('no header row');
  expect(await likelyKind(file('counts.txt', 'date\tcases\n2020-01-01\t4'))).toBe('counts');
  const patients = 'ID,Age,Onset,District\n1,30,2020-01-01,North\n2,41,2020-01-01,North';
  expect(await likelyKind(file('patients.csv', patients))).toBe('line-list');
});

test('a large file is inspected by a sample, and imported whole', async () => {
  const path = file('large.jsonl', lines(Array(40_000).fill({ text: TEXT })));
  const { inspection } = await planDocuments(input(path), () => {});
  expect(inspection.summary).toMatch(/^This is a sample/);
  expect(inspection.rows.read).toBeLessThan(40_000);
  expect((await read(path)).summary).toBe('40,000 documents.');
});
