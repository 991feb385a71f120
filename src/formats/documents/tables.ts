import { pipeline, Readable } from 'node:stream';
import { parse } from 'csv-parse';
import { peek } from '../tables/chunks.ts';
import { DIALECT, layoutOf, refuseMalformed } from '../tables/delimited.ts';
import { distinctHeaders, HEAD_ROWS, headerIndex } from '../tables/header.ts';
import type { Cell } from '../tables/table.ts';
import { splitHead } from '../tables/two-headers.ts';
import { namesText } from './columns.ts';
import { BLOCK_ROWS, DOCUMENT_LIMITS, textOf, type Row, type RowBlock } from './rows.ts';

const isFilled = (cell: Cell) => textOf(cell) !== '';

/** Takes the header, and any title above it, off the first rows. */
function takeHeaders(rows: Row[]): string[] {
  const head = rows
    .slice(0, HEAD_ROWS)
    .map(({ cells, number, spanned }) => ({ row: cells.map(textOf), rowNumber: number, spanned }));
  if (head.length === 0) return [];
  const likely = headerIndex(head.map(({ row }) => row));
  // Articles are rows of words too, and one that runs over its cell is fuller than the header.
  const named = head.slice(0, likely + 1).findLastIndex(({ row }) => row.some(namesText));
  const { headers, rest } = splitHead(head, named >= 0 ? named : likely);
  rows.splice(0, head.length - rest.length);
  return distinctHeaders(headers.slice(0, headers.findLastIndex(isFilled) + 1));
}

export async function* readDelimitedRows(
  texts: AsyncGenerator<string>,
  fileName: string,
): AsyncGenerator<RowBlock> {
  const [start = '', all] = await peek(texts);
  const { separator, width } = layoutOf(start);
  const parser = parse({
    ...DIALECT,
    // Trimming on the right would refuse a text that starts with a quotation.
    rtrim: false,
    delimiter: separator,
    relax_quotes: true,
    max_record_size: DOCUMENT_LIMITS.rowBytes,
  });
  // The parser is slow on rows of another width than its first, so an empty row 0 goes before any title.
  parser.write(`${separator.repeat(width - 1)}\n`);
  let headers: string[] | undefined;
  let rows: Row[] = [];
  let number = -1;
  const block = (): RowBlock => ({
    format: 'table',
    headers: (headers ??= takeHeaders(rows)),
    rows,
    separator,
  });
  try {
    for await (const cells of pipeline(Readable.from(all), parser, () => {}) as AsyncIterable<string[]>) {
      number++;
      if (cells.some(isFilled)) rows.push({ number, cells });
      if (rows.length < BLOCK_ROWS) continue;
      yield block();
      rows = [];
    }
  } catch (error) {
    refuseMalformed(error, fileName, DOCUMENT_LIMITS.rowBytes);
  }
  yield block();
}

export async function* readWorkbookRows(
  bytes: Buffer,
  fileName: string,
  wanted?: string,
): AsyncGenerator<RowBlock> {
  const { readWorkbook } = await import('../tables/workbook.ts');
  const rows: Row[] = [];
  let sheet: string | undefined;
  const sheets = readWorkbook(
    bytes,
    { fileName, sheet: wanted },
    {
      startFile: (_, name) => (sheet = name ?? undefined),
      addRow: (cells, number, { isMerged, spanned }) =>
        cells.some(isFilled) &&
        rows.push({ number, cells, merged: [...cells.keys()].filter(isMerged), spanned }),
      endFile: () => {},
    },
  );
  yield { format: 'table', headers: takeHeaders(rows), rows, sheet, sheets };
}
