import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { IMPORT_LIMITS } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { extensionOf } from '../folders.ts';
import { requireMemory } from '../memory.ts';
import { CHUNK_BYTES, inChunks } from '../tables/chunks.ts';
import { refuseLarger, refuseUnreadable } from '../tables/read.ts';
import { TABLE_LIMITS, type TableOptions } from '../tables/table.ts';
import { zipMembers } from '../tables/zip-members.ts';

const MEMBER_NAME = /\.(csv|tsv|txt|md|(nd)?jsonl?|xlsx?|xlsm|ods)$/i;

/** An archive is held whole beside one of its files, unpacked, and text packs to about a third. */
const ARCHIVE_EXPANSION = 4;

/** A file on the disk or in a zip archive. */
export interface RowSource extends TableOptions {
  /** In an archive, as if that were a folder. */
  path: string;
  /** As messages call it. */
  fileName: string;
  /** `progress` is told what share of the file has been read. */
  bytes(progress: Progress): AsyncGenerator<Buffer>;
}

/** The files, with each zip archive replaced by what it holds. */
export async function rowSources(paths: string[], { sheet, encoding }: TableOptions): Promise<RowSource[]> {
  const sources: RowSource[] = [];
  for (const path of paths) {
    const fileName = basename(path);
    const members =
      extensionOf(path) === 'zip' &&
      zipMembers(await readArchive(path), fileName, {
        names: MEMBER_NAME,
        sheet,
        most: IMPORT_LIMITS.textFiles,
      });
    if (!members)
      sources.push({ path, fileName, sheet, encoding, bytes: (progress) => readBytes(path, progress) });
    for (const { name, unpack, ...member } of members || []) {
      const bytes = (progress: Progress) => inChunks(unpack(), progress);
      sources.push({ ...member, path: join(path.slice(0, -'.zip'.length), name), encoding, bytes });
    }
  }
  return sources;
}

async function readArchive(path: string): Promise<Buffer> {
  const { size } = await stat(path).catch(refuseUnreadable(path));
  const wayOut = 'Unpack it, and import the folder.';
  refuseLarger(path, size, TABLE_LIMITS.textBytes, wayOut);
  requireMemory(ARCHIVE_EXPANSION * size, `Importing ${basename(path)}`, wayOut);
  return readFile(path).catch(refuseUnreadable(path));
}

/** Unpacked, if the name ends in .gz. */
async function* readBytes(path: string, progress: Progress): AsyncGenerator<Buffer> {
  const { size } = await stat(path).catch(refuseUnreadable(path));
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const stream =
    extensionOf(path) === 'gz' ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  try {
    for await (const chunk of stream) {
      progress(file.bytesRead / size);
      yield chunk as Buffer;
    }
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    if (!failure.code?.startsWith('Z_')) refuseUnreadable(path)(failure);
    throw new Refusal(
      `${basename(path)} is cut short, damaged or not a gzip file. Download or copy it again.`,
    );
  }
}
