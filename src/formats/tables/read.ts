import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import { requireMemory } from '../memory.ts';
import { gunzip, isGzip, isZip } from './archive.ts';
import { TableBuilder } from './builder.ts';
import { TABLE_LIMITS, type Table, type TableOptions } from './table.ts';
import { zipMembers } from './zip-members.ts';

const TABLE_NAME = /\.(csv|tsv|txt|json|xlsx?|xlsm|ods)$/i;

/** Bytes of memory that an import takes for each byte that it reads. */
const EXPANSION = { text: 6, json: 8, workbook: 60 };

function requireRoom(name: string, bytes: number, format: keyof typeof EXPANSION): void {
  requireMemory(
    bytes * EXPANSION[format],
    `Importing ${name}`,
    `${format === 'text' ? 'Split the data by year or region' : 'Save the data as CSV, or split them'}, and import the parts one after another.`,
  );
}

/** By the first bytes of a zip archive (xlsx, ods) or of a compound file (xls). */
export const isWorkbook = (bytes: Buffer) => isZip(bytes) || bytes.toString('hex', 0, 4) === 'd0cf11e0';

/** Whatever precedes the bracket is a byte order mark or space, and zeros are the other half of UTF-16. */
const isJson = (bytes: Buffer) =>
  /^[\s\xbb\xbf\xef\xfe\xff]*(\{\s*["}]|\[\s*[[{"])/.test(
    bytes.toString('latin1', 0, 200).replaceAll('\0', ''),
  );

export function refuseLarger(path: string, size: number, limit: number, wayOut: string): void {
  if (size <= limit) return;
  throw new Refusal(
    `${basename(path)} is larger than the limit of ${formatNumber(limit / 1e6)} MB. ${wayOut}`,
  );
}

export function refuseUnreadable(path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new Refusal(
      code === 'ENOENT'
        ? `There is no file ${path}. Check its name and folder.`
        : `${path} cannot be read (${code}). Check that it is a file, and that no other program has locked it.`,
    );
  };
}

/** Changes whenever one of the files does. */
export async function filesVersion(paths: readonly string[]): Promise<string> {
  const versions = await Promise.all(paths.map((path) => stat(path).catch(refuseUnreadable(path))));
  return JSON.stringify(
    versions.map(({ size, mtimeMs, ctimeMs }, index) => [paths[index], size, mtimeMs, ctimeMs]),
  );
}

/** A file itself, or what it holds if it is packed. `share` is each one's part of the whole. */
function* unpacked(bytes: Buffer, fileName: string, { sheet }: TableOptions) {
  const members = zipMembers(bytes, fileName, { names: TABLE_NAME, sheet });
  if (members) {
    for (const { unpack, fileName, sheet } of members)
      yield { bytes: unpack(), fileName, sheet, share: 1 / members.length };
  } else {
    const content = isGzip(bytes) ? gunzip(bytes, fileName, TABLE_LIMITS.textBytes) : bytes;
    yield { bytes: content, fileName, sheet, share: 1 };
  }
}

/** Returns the names of the file's sheets, if it has any. */
async function readContent(
  bytes: Buffer,
  source: TableOptions & { fileName: string; progress: Progress },
  builder: TableBuilder,
): Promise<string[] | void> {
  const { fileName } = source;
  if (bytes.length === 0)
    throw new Refusal(`${fileName} is empty: it has no rows of data. Save or copy it again.`);
  if (isWorkbook(bytes)) {
    refuseLarger(
      fileName,
      bytes.length,
      TABLE_LIMITS.workbookBytes,
      'Save the sheet as CSV, which may be much larger.',
    );
    requireRoom(fileName, bytes.length, 'workbook');
    return (await import('./workbook.ts')).readWorkbook(bytes, source, builder);
  }
  if (!isJson(bytes)) {
    requireRoom(fileName, bytes.length, 'text');
    return (await import('./delimited.ts')).readDelimited(bytes, source, builder);
  }
  refuseLarger(fileName, bytes.length, TABLE_LIMITS.jsonBytes, 'Export it as CSV, which may be much larger.');
  requireRoom(fileName, bytes.length, 'json');
  return (await import('./json.ts')).readJson(bytes, source, builder);
}

/** Reads text tables, workbooks and DHIS2 exports, packed or not and told apart by their content, into one table. */
export async function readTable(
  paths: readonly string[],
  options: TableOptions = {},
  progress: Progress = () => {},
): Promise<Table> {
  const builder = new TableBuilder();
  let sheets: string[] | undefined;
  let done = 0;
  let total = 0;
  for (const path of paths) {
    const { size } = await stat(path).catch(refuseUnreadable(path));
    refuseLarger(path, size, TABLE_LIMITS.textBytes, 'Split it, and import the parts one after another.');
    total += size;
  }
  requireRoom(paths.length === 1 ? basename(paths[0]) : counted(paths.length, 'file'), total, 'text');
  for (const path of paths) {
    const file = await readFile(path).catch(refuseUnreadable(path));
    for (const { bytes, share, ...source } of unpacked(file, basename(path), options)) {
      const fileProgress = (fraction: number) => progress((done + share * fraction) / paths.length);
      const names = await readContent(bytes, { ...options, ...source, progress: fileProgress }, builder);
      if (names) sheets ??= names;
      done += share;
    }
  }
  return builder.toTable(sheets ?? []);
}
