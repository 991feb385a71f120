import { isUtf8 } from 'node:buffer';
import { Refusal } from '../../domain/refusal.ts';
import type { Cell } from '../tables/table.ts';
import { BLOCK_ROWS, DOCUMENT_LIMITS, type Row, type RowBlock } from './rows.ts';

const LINE_FEED = 0x0a;
const DEEPEST = 4;
const MOST_FIELDS = 1_000;

/** A field, such as source.locations[0].country, and the fields inside it. */
interface Field {
  path: string;
  column?: number;
  inner: Map<string, Field>;
}

/** Keeps the digits of a number that is too long for a double, as the ids of social media are. */
const keepDigits = (_: string, value: unknown, context?: { source?: string }) =>
  typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? context?.source : value;

/** Turns records into rows, with a column for each field that has been seen. */
class Flattener {
  readonly headers: string[] = [];
  private root: Field = { path: '', inner: new Map() };
  private fields = 0;
  private rounded = false;

  read(line: string, number: number): Row {
    const cells: Cell[] = [];
    let record: unknown;
    try {
      record = JSON.parse(line);
    } catch {
      return { number, cells, fault: 'it is not one whole JSON record' };
    }
    this.rounded = false;
    if (!Array.isArray(record)) this.store(record, this.root, cells, 0);
    if (this.rounded) this.store(JSON.parse(line, keepDigits), this.root, cells, 0);
    return { number, cells };
  }

  private store(value: unknown, field: Field, cells: Cell[], depth: number): void {
    if (value === null) return;
    if (typeof value !== 'object') {
      if (depth === 0) return;
      field.column ??= this.headers.push(field.path) - 1;
      cells[field.column] = typeof value === 'number' ? value : String(value as string | boolean);
      this.rounded ||= typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    } else if (Array.isArray(value) && (value.length === 0 || typeof value[0] !== 'object')) {
      this.store(value.join('\n'), field, cells, depth);
    } else if (depth < DEEPEST) {
      const isList = Array.isArray(value);
      for (const key of isList ? Object.keys(value.slice(0, 1)) : Object.keys(value)) {
        let inner = field.inner.get(key);
        if (!inner) {
          if (this.fields++ >= MOST_FIELDS) continue;
          const path = isList ? `${field.path}[0]` : depth > 0 ? `${field.path}.${key}` : key;
          field.inner.set(key, (inner = { path, inner: new Map() }));
        }
        this.store((value as Record<string, unknown>)[key], inner, cells, depth + 1);
      }
    }
  }
}

/** Lines end at byte 0x0A only, since articles hold other line separators, such as U+2028. */
export async function* readJsonLines(
  chunks: AsyncIterable<Buffer>,
  fileName: string,
): AsyncGenerator<RowBlock> {
  const flattener = new Flattener();
  let rows: Row[] = [];
  let number = 0;
  let rest: Buffer = Buffer.alloc(0);

  function addLine(bytes: Buffer): void {
    number++;
    const line = bytes.toString().trim();
    if (line === '') return;
    if (rows.length === 0 && flattener.headers.length === 0 && /^(\[|\{$)/.test(line)) {
      throw new Refusal(
        `${fileName} is one JSON value. Save it as JSON Lines, with one record on each line, or as CSV.`,
      );
    }
    const fault = 'it is not UTF-8 text; name the encoding, as in --encoding windows-1252';
    rows.push(isUtf8(bytes) ? flattener.read(line, number) : { number, cells: [], fault });
  }

  for await (const chunk of chunks) {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      addLine(start === 0 ? Buffer.concat([rest, chunk.subarray(0, end)]) : chunk.subarray(start, end));
    }
    rest = start === 0 ? Buffer.concat([rest, chunk]) : chunk.subarray(start);
    if (rest.length > DOCUMENT_LIMITS.rowBytes) {
      throw new Refusal(
        `${fileName}, line ${number + 1} is longer than the limit of ${DOCUMENT_LIMITS.rowBytes / 1e6} MB. Save the file as JSON Lines, with one record on each line.`,
      );
    }
    if (rows.length < BLOCK_ROWS) continue;
    yield { format: 'json', headers: [...flattener.headers], rows };
    rows = [];
  }
  addLine(rest);
  yield { format: 'json', headers: flattener.headers, rows };
}
