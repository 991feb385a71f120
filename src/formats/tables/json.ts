import { text as wholeText } from 'node:stream/consumers';
import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';
import type { TableBuilder } from './builder.ts';
import { inChunks } from './chunks.ts';
import { analyticsRows, analyticsSchema, dataValueRows, dataValueSetSchema } from './dhis2.ts';
import { decode } from './encoding.ts';
import { TABLE_LIMITS, type Cell } from './table.ts';

function refuseDeepNesting(text: string, fileName: string): void {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '}' || character === ']') depth--;
    else if ((character === '{' || character === '[') && ++depth > TABLE_LIMITS.jsonDepth) {
      throw new Refusal(
        `${fileName} is nested past the limit of ${counted(TABLE_LIMITS.jsonDepth, 'level')}. Export it again from DHIS2, or save it as CSV.`,
      );
    }
  }
}

function rowsOf(json: unknown, fileName: string): Iterable<Cell[]> {
  const analytics = analyticsSchema.safeParse(json).data;
  if (analytics?.headers.some(({ name }) => name === 'value')) return analyticsRows(analytics);
  const set = dataValueSetSchema.safeParse(json).data;
  if (set) return dataValueRows(set);
  throw new Refusal(
    `${fileName} is JSON, but neither DHIS2 analytics ("headers" with a value, and "rows") nor a data value set ("dataValues"). Export it as one of those, or as CSV.`,
  );
}

/** Reads what DHIS2 exports as JSON. Its values are numbered as rows from 1. */
export async function readJson(
  bytes: Buffer,
  { fileName, encoding }: { fileName: string; encoding?: string },
  builder: TableBuilder,
): Promise<void> {
  const text = await wholeText(decode(inChunks(bytes), fileName, encoding));
  refuseDeepNesting(text, fileName);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Refusal(`${fileName} is cut short or is not valid JSON (${error.message}). Export it again.`);
  }
  builder.startFile(fileName, null);
  let rowNumber = 0;
  for (const row of rowsOf(json, fileName)) {
    if (rowNumber++ === 0) builder.setHeaders(row);
    else builder.addRow(row, rowNumber - 1);
  }
  builder.endFile();
}
