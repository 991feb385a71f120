import { basename } from 'node:path';
import { buffer, text as wholeText } from 'node:stream/consumers';
import type { Progress } from '../../domain/job.ts';
import { isTextFile } from '../folders.ts';
import { peek } from '../tables/chunks.ts';
import { decode } from '../tables/encoding.ts';
import { isWorkbook, refuseLarger } from '../tables/read.ts';
import { TABLE_LIMITS } from '../tables/table.ts';
import type { RowSource } from './bytes.ts';
import { namesText } from './columns.ts';
import { readJsonLines } from './json-lines.ts';
import { DOCUMENT_LIMITS, type RowBlock } from './rows.ts';
import { readDelimitedRows, readWorkbookRows } from './tables.ts';

async function* limited(chunks: AsyncIterable<Buffer>, path: string, limit: number, wayOut: string) {
  let size = 0;
  for await (const chunk of chunks) {
    refuseLarger(path, (size += chunk.length), limit, wayOut);
    yield chunk;
  }
}

async function* asUtf8(texts: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const text of texts) yield Buffer.from(text);
}

/** A spreadsheet saves a table as .txt too. */
function startsWithHeader(start: string): boolean {
  const cells = start.split('\n', 1)[0].split(/[\t;|,]/);
  return cells.length > 1 && cells.every((cell) => cell.length < 40) && cells.some(namesText);
}

/** The rows of JSON Lines, a text table or a workbook, or a text file as one row. Only a workbook is held whole. */
export async function* readRows(
  { path, fileName, sheet, encoding, bytes: readBytes }: RowSource,
  progress: Progress = () => {},
): AsyncGenerator<RowBlock> {
  const [first = Buffer.alloc(0), chunks] = await peek(readBytes(progress));
  const isUtf16 = /^(fffe|feff)/.test(first.toString('hex', 0, 2));
  const start = first.toString(isUtf16 ? 'utf16le' : 'utf8', 0, 2_000).trimStart();
  if (isWorkbook(first)) {
    const bytes = limited(
      chunks,
      path,
      TABLE_LIMITS.workbookBytes,
      'Save the sheet as CSV, which may be much larger.',
    );
    yield* readWorkbookRows(await buffer(bytes), fileName, sheet);
  } else if (/\.(nd)?jsonl?(\.gz)?$/i.test(path) || /^\{\s*"/.test(start)) {
    yield* readJsonLines(encoding || isUtf16 ? asUtf8(decode(chunks, fileName, encoding)) : chunks, fileName);
  } else if (isTextFile(path) && !startsWithHeader(start)) {
    const bytes = limited(
      chunks,
      path,
      DOCUMENT_LIMITS.rowBytes,
      'A text file is one document. Split it, or save it as CSV with a column headed "text".',
    );
    const text = await wholeText(decode(bytes, fileName, encoding));
    const name = basename(path);
    const cells = [
      name.replace(/\.\w+(\.gz)?$/i, ''),
      /(?<!\d)\d{4}-\d\d-\d\d(?!\d)/.exec(name)?.[0] ?? '',
      text,
    ];
    yield { format: 'text', headers: ['id', 'date', 'text'], rows: [{ number: 1, cells }] };
  } else yield* readDelimitedRows(decode(chunks, fileName, encoding), fileName);
}
