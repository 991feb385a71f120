import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';
import type { TableBuilder } from './builder.ts';
import { inChunks, peek } from './chunks.ts';
import { decode } from './encoding.ts';
import { HEAD_ROWS, isFigure } from './header.ts';
import { TABLE_LIMITS } from './table.ts';

/** On a tie the earlier wins: semicolons come with decimal commas, but commas do not come with semicolons. */
const SEPARATORS = ['\t', ';', '|', ','];

/** These are common inside cells, so they count only if they split every row alike. */
const RARE_SEPARATORS = ['؛', '،', '~', '^', ':', ' '];

export const DIALECT = {
  relax_column_count: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  ltrim: true,
  rtrim: true,
};

/** The separator that Excel's `sep=` line names, or else that splits most of the first rows into the same number of cells, and that number. */
export function layoutOf(start: string): { separator: string; width: number } {
  const layoutWith = (separator: string) => {
    const rows: string[][] = parseAtOnce(start, {
      ...DIALECT,
      delimiter: separator,
      relax_quotes: true,
      skip_records_with_error: true,
      skip_empty_lines: true,
      to: HEAD_ROWS,
    });
    const byWidth = Map.groupBy(
      rows.filter((row) => row.length > 1),
      (row) => row.length,
    );
    const [width, alike] = [...byWidth].sort((one, other) => other[1].length - one[1].length)[0] ?? [1, []];
    return { separator, width, support: alike.length, rows };
  };
  const stated = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(start)?.[1];
  if (stated) return layoutWith(stated);
  const [best] = SEPARATORS.map(layoutWith).sort((one, other) => other.support - one.support);
  if (best.support >= Math.min(3, best.rows.length)) return best;
  const splitsAll = ({ support, rows }: typeof best) =>
    support > 2 && support === rows.length && rows[1].some(isFigure);
  return RARE_SEPARATORS.map(layoutWith).find(splitsAll) ?? best;
}

/** Throws the parser's error as a refusal, and any other as it is. */
export function refuseMalformed(error: unknown, fileName: string, rowLength: number): never {
  if (!(error instanceof CsvError)) throw error;
  const cause =
    error.code === 'CSV_MAX_RECORD_SIZE'
      ? `the row is longer than ${counted(rowLength, 'character')}, perhaps because a quotation mark is not closed`
      : 'a quotation mark is not closed, or is out of place';
  throw new Refusal(`${fileName}, row ${error.records}: ${cause}. Correct the row and import it again.`);
}

type RowReceiver = (row: string[], rowNumber: number) => void;

/** Text with no quotation mark needs no parser, and is split several times as fast without one. */
async function splitUnquoted(
  texts: AsyncIterable<string>,
  separator: string,
  fileName: string,
  addRow: RowReceiver,
): Promise<void> {
  let unfinished = '';
  let rowNumber = 0;
  const refuseLong = (line: string) => {
    if (line.length <= TABLE_LIMITS.rowLength) return;
    throw new Refusal(
      `${fileName}, row ${rowNumber + 1}: the row is longer than ${counted(TABLE_LIMITS.rowLength, 'character')}. Correct the row and import it again.`,
    );
  };
  const addLine = (line: string) => {
    refuseLong(line);
    const row: string[] = [];
    let start = 0;
    for (let end; (end = line.indexOf(separator, start)) >= 0; start = end + 1)
      row.push(line.slice(start, end));
    row.push(line.slice(start));
    addRow(row, ++rowNumber);
  };
  for await (const text of texts) {
    // A carriage return at the very end may be half of a line break.
    const lines = (unfinished + text).split(/\r\n|\n|\r(?!$)/);
    unfinished = lines.pop()!;
    lines.forEach(addLine);
    refuseLong(unfinished);
  }
  addLine(unfinished);
}

async function parseQuoted(
  texts: AsyncIterable<string>,
  { separator, width }: { separator: string; width: number },
  addRow: RowReceiver,
): Promise<void> {
  const parser = parse({
    ...DIALECT,
    delimiter: separator,
    relax_quotes: true,
    max_record_size: TABLE_LIMITS.rowLength,
  });
  let rowNumber = 0;
  parser.on('data', (row: string[]) => {
    try {
      addRow(row, rowNumber++);
    } catch (error) {
      parser.destroy(error as Error);
    }
  });
  await pipeline(async function* () {
    // The parser is slow on rows of another width than its first, so an empty row 0 goes before any title.
    yield `${separator.repeat(width - 1)}\n`;
    yield* texts;
  }, parser);
}

/** Reads CSV and other delimited text piece by piece, so that its rows are never all in memory. */
export async function readDelimited(
  bytes: Buffer,
  { fileName, encoding, progress }: { fileName: string; encoding?: string; progress: Progress },
  builder: TableBuilder,
): Promise<void> {
  const [start = '', texts] = await peek(decode(inChunks(bytes, progress), fileName, encoding));
  const addRow: RowReceiver = (row, rowNumber) => builder.addRow(row, rowNumber);
  try {
    if (/^\s*<(\?xml|!doctype|html|table)\b/i.test(start)) {
      throw new Refusal(
        `${fileName} is a web page or XML, not a table. Open it in a spreadsheet and save it as .xlsx or CSV.`,
      );
    }
    const layout = layoutOf(start);
    builder.startFile(fileName, null);
    if (bytes.includes('"')) await parseQuoted(texts, layout, addRow);
    else await splitUnquoted(texts, layout.separator, fileName, addRow);
  } catch (error) {
    refuseMalformed(error, fileName, TABLE_LIMITS.rowLength);
  }
  builder.endFile();
}
