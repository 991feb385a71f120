import { mkdirSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { utils, write } from '@e965/xlsx';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/domain/refusal.ts';
import { expandFolders } from '../../../src/formats/folders.ts';
import { readTable } from '../../../src/formats/tables/read.ts';
import { cellAt, describeRow } from '../../../src/formats/tables/table.ts';
import { likelyKind } from '../../../src/workers/ingest/guess.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();

async function rowsIn(name, content, options?) {
  const { columns, rowNumbers } = await readTable([scratch(name, content)], options);
  return [
    columns.map(({ header }) => header),
    ...Array.from(rowNumbers, (_, row) => columns.map((column) => cellAt(column, row))),
  ];
}

function workbook(rows, bookType = 'xlsx', merges = []) {
  const sheet = { ...utils.aoa_to_sheet(rows), '!merges': merges.map(utils.decode_range) };
  return write(utils.book_new(sheet, 'Data'), { bookType, type: 'buffer' });
}

const HEADER = ['date', 'place', 'cases'];
const ROWS = [HEADER, ['2021-03-14', 'Bo', '1'], ['2021-03-21', 'Bo', '2']];
const CSV = stringify(ROWS);

test.each(['~', '^', ':', ' ', '؛'])('"%s" separates cells', async (delimiter) => {
  expect(await rowsIn('rare.csv', stringify(ROWS, { delimiter }))).toEqual(ROWS);
});

test("Excel's sep= line names any separator", async () => {
  expect(await rowsIn('sep.csv', `sep=!\r\n${stringify(ROWS, { delimiter: '!' })}`)).toEqual(ROWS);
});

test('pasted cells keep their commas, line breaks and empty corner', async () => {
  expect(await rowsIn('pasted.txt', '\t"Bo,\nurban"\tKono\r\n2021-03-14\t1,204\t\r\n')).toEqual([
    ['(column 1)', 'Bo, urban', 'Kono'],
    ['2021-03-14', '1,204', ''],
  ]);
});

test('archives give their tables, without the notes', async () => {
  expect(await rowsIn('a.csv.gz', gzipSync(CSV))).toEqual(ROWS);
  const zip = zipSync({
    'README.txt': strToU8('About'),
    '__MACOSX/a.csv': strToU8('x'),
    'b.xlsx': workbook([HEADER, ROWS[2]]),
    'a.csv': strToU8(stringify(ROWS.slice(0, 2))),
  });
  expect(await rowsIn('both.zip', zip)).toEqual(ROWS);
  expect(await rowsIn('both.zip', zip, { sheet: 'b.xlsx' })).toEqual([HEADER, ROWS[2]]);
  expect(describeRow(await readTable([scratch('both.zip')]), 0)).toBe('a.csv in both.zip, row 2');
  expect(await likelyKind(scratch('both.zip'))).toBe('counts');
  expect(await likelyKind(scratch('a.csv.gz'))).toBe('counts');
  expect(await likelyKind(scratch('map.zip', zipSync({ 'a.shp': strToU8('x') })))).toBe('boundaries');
});

test.each(['xlsx', 'xls', 'ods', 'csv'])('two header rows in %s are joined', async (type) => {
  const data = [['2021-03-14', 'Bo', 1, 2, 3, 4]];
  const joined = ['Date', 'Place', 'Cases New', 'Cases Total', 'Deaths New', 'Deaths Total'];
  const [groups, parts] = [
    ['Cases', null, 'Deaths', null],
    ['New', 'Total', 'New', 'Total'],
  ];
  for (const [upper, lower, merges] of [
    [
      ['Date', 'Place'],
      [null, null],
      ['A2:A3', 'B2:B3'],
    ],
    [[null, null], ['Date', 'Place'], []],
  ]) {
    const rows = [['Cholera'], [...upper, ...groups], [...lower, ...parts], ...data];
    const file =
      type === 'csv' ? stringify(rows) : workbook(rows, type, [...merges, 'A1:F1', 'C2:D2', 'E2:F2']);
    const read = await rowsIn(`two.${type}`, file);
    expect([read[0], read.length]).toEqual([joined, 2]);
  }
});

test.each([
  [',2020,2021,\nPlace,W53,W1,W2\nBo,1,2,3', ['Place', '2020 W53', '2021 W1', '2021 W2']],
  ['Place,Cases,\n,2021-03-14,2021-03-21\nBo,1,2', ['Place', '2021-03-14', '2021-03-21']],
  ['date,place,rain\n,,(mm)\n2021-03-14,Bo,1', ['date', 'place', 'rain (mm)']],
  [',Cholera report,\ndate,place,cases\n2021-03-14,Bo,1', HEADER],
  ['date,place,cases\n,North,\n2021-03-14,Bo,1', HEADER],
])('the header of %j', async (text, headers) => {
  expect((await rowsIn('head.csv', text))[0]).toEqual(headers);
});

test.each(['xlsx', 'xls'])('error cells in %s are not numbers', async (type) => {
  const rows = [HEADER, ['2021-03-14', 'Bo', { t: 'e', v: 7 }], ['2021-03-21', 'Bo', { t: 'e', v: 42 }]];
  const read = await rowsIn(`errors.${type}`, workbook(rows, type));
  expect(read.map((row) => row[2])).toEqual(['cases', '#DIV/0!', '#N/A']);
});

test('a merged number counts once, also if it is stored as text', async () => {
  const sheet = utils.aoa_to_sheet([HEADER, ['2021-03-14', 'Bo', '12'], ['2021-03-21', 'Bo']]);
  sheet['!merges'] = [utils.decode_range('C2:C3')];
  const file = write(utils.book_new(sheet), { type: 'buffer', bookType: 'xlsx' });
  expect((await rowsIn('merged.xlsx', file)).map((row) => row[2])).toEqual(['cases', '12', '']);
});

test('a formula that was never calculated is not an empty cell', async () => {
  const file = workbook([HEADER, ['2021-03-14', 'Bo', { t: 'n', f: '1+2' }]]);
  expect((await rowsIn('formula.xlsx', file))[1][2]).toBe('=1+2');
  // As openpyxl writes it.
  const parts = unzipSync(file);
  const sheet = String(Buffer.from(parts['xl/worksheets/sheet1.xml']));
  parts['xl/worksheets/sheet1.xml'] = strToU8(
    sheet.replace(/<c r="C2".*?<\/c>/, '<c r="C2"><f>1+2</f><v /></c>'),
  );
  expect((await rowsIn('script.xlsx', zipSync(parts)))[1][2]).toBe('=1+2');
});

test('DHIS2 analytics take their names, and a filtered dimension, from the metadata', async () => {
  const json = JSON.stringify({
    headers: ['ou', 'pe', 'value'].map((name) => ({ name })),
    metaData: { items: { a1: { name: 'Bo' }, d1: { name: 'Rain' } }, dimensions: { dx: ['d1'] } },
    rows: [['a1', '2021W10', '1.234']],
  });
  expect(await rowsIn('analytics.json', json)).toEqual([
    ['period', 'place', 'code', 'variable', 'value'],
    ['2021W10', 'Bo', 'a1', 'Rain', 1.234],
  ]);
  expect(await likelyKind(scratch('analytics.json'))).toBe('counts');
});

test('a data value set is the same table in JSON and CSV, and a deleted value is unknown', async () => {
  const dataValues = [
    { dataElement: 'd1', period: '202103', value: '4' },
    { dataElement: 'd1', period: '202104', value: '5', deleted: true },
  ];
  const rows = await rowsIn('set.json', JSON.stringify({ orgUnit: 'a1', dataValues }));
  expect(rows.slice(1)).toEqual([
    ['202103', 'a1', 'a1', 'd1', 4, ''],
    ['202104', 'a1', 'a1', 'd1', '', ''],
  ]);
  const csv =
    'dataelement,period,orgunit,value,lastupdated,deleted\nd1,202103,a1,4,2022-01-01,\nd1,202104,a1,5,2022-01-01,true';
  expect(await rowsIn('set.csv', csv)).toEqual(rows);
});

/** Rewrites the unpacked size in the archive's list of files. */
function stating(size, files) {
  const zip = Buffer.from(zipSync(files));
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

function repeatedCells() {
  const parts = unzipSync(workbook(ROWS, 'ods'));
  const content = Buffer.from(parts['content.xml']).toString();
  const repeated = content.replace(/<table:table-row/, '$& table:number-rows-repeated="9000000"');
  return zipSync({ ...parts, 'content.xml': strToU8(repeated) });
}

test.each([
  ['large.zip', stating(2e9, { 'a.csv': strToU8(CSV) }), 'limit of 1,000 MB'],
  ['understated.zip', stating(9, { 'a.csv': strToU8(CSV) }), 'cannot be unpacked'],
  ['large.xlsx', stating(6e8, unzipSync(workbook(ROWS))), 'limit of 500 MB'],
  ['large.ods', repeatedCells(), '20,000,000 cells'],
  ['short.gz', gzipSync(CSV).subarray(0, 30), 'cut short'],
  ['deep.json', '['.repeat(99), '32 levels'],
  ['short.json', '{"rows": [', 'not valid JSON'],
  ['other.json', '{"rows": 1}', 'neither DHIS2'],
  ['long.csv', `${CSV}2021-03-28,${'a'.repeat(100_001)},1`, 'row 4: a cell'],
  ['page.xls', '<html><table>', 'web page'],
])('%s is refused', async (name, content, message) => {
  await expect(rowsIn(name, content)).rejects.toThrow(message);
});

test('a zip archive with a changed byte is read right or refused', async () => {
  const zip = zipSync({ 'a.csv': strToU8(CSV) }, { level: 0, mtime: '2021-03-14' });
  const property = fc.asyncProperty(fc.nat(zip.length - 1), async (index) => {
    const result = await rowsIn('changed.zip', zip.with(index, zip[index] ^ 1)).catch((error) => error);
    if (!(result instanceof Refusal)) expect(result).toEqual(ROWS);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a quotation mark, which brings in the full parser, changes no cell or row number', async () => {
  const row = fc
    .array(fc.constantFrom('', ' ', '1', ' Bo ', 'é'), { maxLength: 4 })
    .map((cells) => cells.join(','));
  const rows = fc.array(fc.tuple(row, fc.constantFrom('\n', '\r', '\r\n')));
  const property = fc.asyncProperty(rows, async (lines) => {
    const read = (first) =>
      readTable([scratch('same.csv', `\ufeff${first}${CSV.slice(4)}${lines.flat().join('')}`)]);
    expect(await read('date')).toEqual(await read('"date"'));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a folder gives neither its metadata nor an archive that is already unpacked', async () => {
  mkdirSync(scratch('download'));
  for (const name of ['a.csv', 'a.zip', 'a.csv.gz', 'b.zip', 'datapackage.json'])
    scratch(`download/${name}`, 'x');
  const files = await expandFolders([scratch('download')], ['csv', 'zip', 'gz', 'json']);
  expect(files.map((path) => basename(path))).toEqual(['a.csv', 'b.zip']);
});
