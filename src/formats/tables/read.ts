import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { formatNumber } from '../../domain/words.ts';
import { TableBuilder } from './builder.ts';
import { TABLE_LIMITS, type Table, type TableOptions } from './table.ts';

/** The first bytes of a zip archive (xlsx, ods) and of a compound file (xls). */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

export const isWorkbook = (bytes: Buffer) => WORKBOOK_SIGNATURES.includes(bytes.toString('hex', 0, 4));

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

/** Reads text tables and workbooks, told apart by their content, into one table. */
export async function readTable(
  paths: readonly string[],
  { sheet, encoding }: TableOptions = {},
  progress: Progress = () => {},
): Promise<Table> {
  const builder = new TableBuilder();
  let sheets: string[] | undefined;
  for (const [index, path] of paths.entries()) {
    const fileName = basename(path);
    const { size } = await stat(path).catch(refuseUnreadable(path));
    if (size === 0) throw new Refusal(`${fileName} is empty: it has no rows of data. Save or copy it again.`);
    refuseLarger(path, size, TABLE_LIMITS.textBytes, 'Split it, and import the parts one after another.');
    const bytes = await readFile(path).catch(refuseUnreadable(path));
    if (isWorkbook(bytes)) {
      refuseLarger(
        path,
        size,
        TABLE_LIMITS.workbookBytes,
        'Save the sheet as CSV, which may be much larger.',
      );
      const { readWorkbook } = await import('./workbook.ts');
      const names = readWorkbook(bytes, { fileName, sheet }, builder);
      sheets ??= names;
    } else {
      const { readDelimited } = await import('./delimited.ts');
      const fileProgress = (fraction: number) => progress((index + fraction) / paths.length);
      await readDelimited(bytes, { fileName, encoding, progress: fileProgress }, builder);
    }
  }
  return builder.toTable(sheets ?? []);
}
