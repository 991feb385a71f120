import { readdir, stat } from 'node:fs/promises';
import { extname, join, relative, sep } from 'node:path';
import { IMPORT_LIMITS } from '../domain/ingest.ts';
import { Refusal } from '../domain/refusal.ts';
import { compareNames, counted, listed } from '../domain/words.ts';
import { refuseUnreadable } from './tables/read.ts';
import { isData } from './tables/zip-members.ts';

export const extensionOf = (path: string) => extname(path).slice(1).toLowerCase();

export const endsInOneOf = (path: string, extensions: readonly string[]) =>
  extensions.some((extension) => path.toLowerCase().endsWith(`.${extension}`));

export const isTextFile = (path: string) => /\.(txt|md)(\.gz)?$/i.test(path);

/** An archive beside what was unpacked from it would give every row twice. */
function isUnpacked(path: string, files: string[]): boolean {
  const stem = /^(.*)\.(zip|gz)$/i.exec(path)?.[1];
  if (stem === undefined) return false;
  const isContent = (other: string) =>
    other === stem || other.startsWith(stem + sep) || other === stem + extname(other);
  return files.some((other) => !/\.(zip|gz)$/i.test(other) && isContent(other));
}

async function filesIn(folder: string, extensions: readonly string[]): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true }).catch(
    refuseUnreadable(folder),
  );
  const files = entries
    .filter((entry) => !entry.isDirectory() && endsInOneOf(entry.name, extensions))
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => isData(relative(folder, path)));
  if (files.length > 0) return files.filter((path) => !isUnpacked(path, files)).sort(compareNames);
  throw new Refusal(
    `The folder ${folder} has no files to import. Choose one with files such as ${listed(extensions.slice(0, 4).map((extension) => `.${extension}`))}.`,
  );
}

/** The paths, with each folder replaced by the files in and below it that have one of these extensions. */
export async function expandFolders(
  paths: readonly string[],
  extensions: readonly string[],
): Promise<string[]> {
  const expanded = await Promise.all(
    paths.map(async (path) =>
      (await stat(path).catch(refuseUnreadable(path))).isDirectory() ? filesIn(path, extensions) : [path],
    ),
  );
  const files = [...new Set(expanded.flat())];
  const limit = files.every(isTextFile) ? IMPORT_LIMITS.textFiles : IMPORT_LIMITS.files;
  if (files.length <= limit) return files;
  throw new Refusal(
    `There are ${counted(files.length, 'file')}, past the limit of ${counted(limit, 'file')} in one import. Import them in parts.`,
  );
}
