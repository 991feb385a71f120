import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Refusal } from '../../domain/refusal.ts';
import { extensionOf } from '../folders.ts';
import { decoderFor, refuseUndecodable } from '../tables/delimited.ts';
import { refuseUnreadable } from '../tables/read.ts';

const CHUNK_BYTES = 1 << 18;

/** A file's bytes, unpacked if its name ends in .gz. `onRead` is told how much of the file has been read. */
export async function* readBytes(path: string, onRead: (bytes: number) => void): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const stream =
    extensionOf(path) === 'gz' ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  try {
    for await (const chunk of stream) {
      onRead(file.bytesRead);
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
      if (encoding || !isAscii(chunk) || chunk.includes(0)) decoder ??= decoderFor(chunk, fileName, encoding);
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
