import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from '../domain/refusal.ts';
import { clearAbandoned, partialPath } from './partial-files.ts';

export interface Destination {
  path: string;
  /** The user has agreed to replace a file that is there. */
  replace?: boolean;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder is a file',
  EISDIR: 'that is a folder',
  EACCES: 'you may not write there',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'it is larger than the disk allows a file to be',
  EIO: 'the disk failed or was unplugged',
  EPERM: 'it is read-only or open in another program',
  EBUSY: 'it is open in another program',
};

function explainWriteFailure(error: unknown, path: string): unknown {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
  return cause
    ? new Refusal(`${path} cannot be written: ${cause}. Choose another place, or mend that first.`)
    : error;
}

export function refuseExisting({ path, replace }: Destination): void {
  if (replace || !existsSync(path)) return;
  throw new Refusal(`${path} already exists. Choose another name, or ask to replace it (--replace).`);
}

type Fill = (path: string) => unknown;

/** `fill` writes to an empty file beside the destination, which takes its name only once it is whole and on the disk. */
export async function writeWhole(destination: Destination, fill: Fill): Promise<void> {
  await clearAbandoned(dirname(destination.path));
  await fillAndRename(destination, fill);
}

async function fillAndRename(destination: Destination, fill: Fill): Promise<void> {
  refuseExisting(destination);
  const { path } = destination;
  const partial = partialPath(dirname(path));
  try {
    await writeFile(partial, '');
    await fill(partial);
    // Opened so that a file which has vanished meanwhile is not made anew, empty.
    await appendFile(partial, '', { flag: 'r+', flush: true });
    // A long export gives another program time to take the name.
    refuseExisting(destination);
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw explainWriteFailure(error, path);
  }
}

export interface Output extends Destination {
  /** A function, where many files would not fit in memory together. */
  content: string | Uint8Array | (() => string);
}

function contentOf({ content }: Output): string | Uint8Array {
  return typeof content === 'function' ? content() : content;
}

/** Writes files, but none if any would be replaced unasked. One that already holds its content is left alone. */
export async function writeOutputs(outputs: Output[], { makeFolders = false } = {}): Promise<void> {
  const changed: Output[] = [];
  for (const output of outputs) {
    const existing = await readFile(output.path).catch(() => undefined);
    if (existing?.equals(Buffer.from(contentOf(output)))) continue;
    refuseExisting(output);
    changed.push(output);
  }
  for (const folder of new Set(outputs.map(({ path }) => dirname(path)))) await clearAbandoned(folder);
  for (const output of changed) {
    if (makeFolders) {
      await mkdir(dirname(output.path), { recursive: true }).catch((error: unknown) => {
        throw explainWriteFailure(error, output.path);
      });
    }
    await fillAndRename(output, (path) => writeFile(path, contentOf(output)));
  }
}

/** Writes the content if there is a path, and otherwise returns it. */
export async function deliver(
  { path, replace }: Partial<Destination>,
  content: string | Uint8Array,
): Promise<string | null> {
  if (path !== undefined) return writeOutputs([{ path, replace, content }]).then(() => null);
  if (typeof content === 'string') return content;
  throw new Refusal('A workbook cannot be printed. Name a file for it with --out.');
}
