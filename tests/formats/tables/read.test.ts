import { truncateSync } from 'node:fs';
import { utils, write } from '@e965/xlsx';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTable } from '../../../src/formats/tables/read.ts';
import { cellAt, describeRow } from '../../../src/formats/tables/table.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();

const rowsOf = ({ columns, rowNumbers }) => [
  columns.map(({ header }) => header),
  ...Array.from(rowNumbers, (_, row) => columns.map((column) => cellAt(column, row))),
];

test('a table reads back whatever its separator, line ending, encoding and title', async () => {
  const name = fc.stringMatching(/^[A-Zé][a-z ,;"'\n]{0,6}[a-z]$/);
  const row = fc.tuple(fc.constant('2021-03-14'), name, fc.nat(9999).map(String));
  const style = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
    encoding: fc.constantFrom('utf8', 'utf16le'),
    title: fc.constantFrom([], [['Cholera, by week'], []]),
  });
  const property = fc.asyncProperty(
    fc.array(row, { minLength: 2, maxLength: 80 }),
    style,
    async (data, { encoding, title, ...dialect }) => {
      const rows = [['date', 'district', 'cases'], ...data];
      const text = stringify([...title, ...rows], { ...dialect, quoted_match: /\n/, bom: true });
      expect(rowsOf(await readTable([scratch('any.csv', Buffer.from(text, encoding))]))).toEqual(rows);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each(['latin1', 'utf8'])(
  'a letter in %s is noticed however late in the file it comes',
  async (encoding) => {
    const text = `date;place;cases\n${'2021-03-14;Bo;1\n'.repeat(30_000)}2021-03-14;Ségou;2`;
    const files = [scratch('late.csv', Buffer.from(text, encoding))];
    const { columns } = await readTable(files);
    expect(columns[1].cells).toEqual(['', 'Bo', 'Ségou']);
  },
);

test('files are stacked by header, with their tags, and rows keep their numbers', async () => {
  const table = await readTable([
    scratch('a.csv', 'Source:,Ministry\nDate,Place,Cases\n#date,#adm1 +name,#affected\n2021-03-14,Bo,1'),
    scratch('b.csv', 'cases,date,place\n\n2,2021-03-21,Bo'),
  ]);
  expect(rowsOf(table).slice(1)).toEqual([
    ['2021-03-14', 'Bo', '1'],
    ['2021-03-21', 'Bo', '2'],
  ]);
  expect(table.columns[1].tag).toBe('#adm1+name');
  expect([0, 1].map((row) => describeRow(table, row))).toEqual(['a.csv, row 4', 'b.csv, row 3']);
});

test.each([
  ['xlsx', false],
  ['xlsx', true],
  ['xls', true],
  ['ods', false],
])('a workbook (%s, 1904 dates: %s) gives its data sheet', async (bookType, date1904) => {
  const date = (serial: number) => ({ t: 'n', v: serial - (date1904 ? 1462 : 0), z: 'yyyy-mm-dd' });
  const data = utils.aoa_to_sheet([
    ['Title'],
    [],
    ['date', 'place', 'rain'],
    [date(44269), 'Bo', 1.234],
    [date(44276), null, 2],
  ]);
  data['!merges'] = [utils.decode_range('B4:B5')];
  const book = utils.book_new(utils.aoa_to_sheet([['About this file']]), 'Notes');
  utils.book_append_sheet(book, data, 'Data');
  book.Workbook = { WBProps: { date1904 } };
  const path = scratch(`book.${bookType}`, write(book, { bookType, type: 'buffer' }));
  const table = await readTable([path]);
  expect(rowsOf(table)).toEqual([
    ['date', 'place', 'rain'],
    ['2021-03-14', 'Bo', 1.234],
    ['2021-03-21', 'Bo', 2],
  ]);
  expect(table.sheets).toEqual(['Notes', 'Data']);
  await expect(readTable([path], { sheet: 'Weekly' })).rejects.toThrow('Notes and Data');
});

test.each([
  ['', 'no rows of data'],
  ['date,cases\n', 'no rows of data'],
  ['date,place,cases\n2021-03-14,"Bo,1\n2021-03-21,Bo,2', 'row 2: a quotation mark'],
  ['date,place,cases\n2021-03-14,"Bo,1\n2021-03-21,"Kono",2\n2021-03-28,"Kono",2', 'row 2: a quotation mark'],
  ['PK\x03\x04 cut short', 'cannot be read as a workbook'],
  [`${'a,'.repeat(6000)}\n${'1,'.repeat(6000)}`, '5,000 columns'],
])('bad file %# is refused', async (text, message) => {
  await expect(readTable([scratch('bad.csv', text)])).rejects.toThrow(message);
});

test('a file past the size limit is refused unread', async () => {
  truncateSync(scratch('huge.csv', ''), 1e9 + 1);
  await expect(readTable([scratch('huge.csv')])).rejects.toThrow('1,000 MB');
});
