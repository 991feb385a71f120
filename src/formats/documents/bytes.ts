import { isAscii } from 'node:buffer';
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
import { decoderFor, refuseUndecodable } from '../tables/encoding.ts';
import { refuseLarger, refuseUnreadable } from '../tables/read.ts';
import { TABLE_LIMITS, type TableOptions } from '../tables/table.ts';
import { zipMembers } from '../tables/zip-members.ts';

const CHUNK_BYTES = 1 << 18;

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

async function* inChunks(bytes: Buffer, progress: Progress): AsyncGenerator<Buffer> {
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    progress(offset / bytes.length);
    yield bytes.subarray(offset, offset + CHUNK_BYTES);
  }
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

/** The encoding is told from the first chunk that is not plain ASCII, however far into the file that is. */
export async function* decode(
  chunks: AsyncIterable<Buffer>,
  fileName: string,
  encoding?: string,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of chunks) {
      if (!isAscii(chunk) || chunk.includes(0)) decoder ??= decoderFor(chunk, fileName, encoding);
      yield decoder ? decoder.decode(chunk, { stream: true }) : chunk.toString();
    }
    if (decoder) yield decoder.decode();
  } catch (error) {
    refuseUndecodable(error, fileName, decoder);
    throw error;
  }
}

/** The first item, and a stream that still starts with it. */
export async function peek<Item>(
  items: AsyncGenerator<Item>,
): Promise<[Item | undefined, AsyncGenerator<Item>]> {
  const first = await items.next();
  async function* all() {
    try {
      if (!first.done) yield first.value;
      yield* items;
    } finally {
      await items.return(undefined);
    }
  }
  return [first.done ? undefined : first.value, all()];
}
