import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Refusal } from '../domain/refusal.ts';

export interface Embeddings {
  dimensions: number;
  /** [word][dimension]; zeros for a word that the file lacks. */
  vectors: Float32Array;
  /** 1 for each word that the file has. */
  found: Uint8Array;
}

const MOST_DIMENSIONS = 4096;
/** No word with its vector is longer, in bytes. */
const LONGEST_ENTRY = 32 * MOST_DIMENSIONS;
const [NEWLINE, SPACE] = [10, 32];

interface Layout {
  dimensions: number;
  binary: boolean;
  /** Of word2vec files, which begin with it. */
  count?: number;
  start: number;
}

/** `vector` is a function because most of a file's words are not wanted, and need not be parsed. */
interface Entry {
  word: string;
  vector: () => number[] | undefined;
  end: number;
}

const fieldsOf = (line: string) => line.trim().split(/[ \t]+/);

function layoutOf(bytes: Buffer): Layout | undefined {
  const [first, second = ''] = bytes.toString('utf8', 0, 2 * LONGEST_ENTRY).split('\n', 2);
  const header = /^(\d+)[ \t]+(\d+)$/.exec(first.trim());
  const numbers = fieldsOf(header ? second : first).slice(1);
  const text = numbers.length > 1 && numbers.every((field) => /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(field));
  if (!header) return text ? { dimensions: numbers.length, binary: false, start: 0 } : undefined;
  const [count, dimensions] = [Number(header[1]), Number(header[2])];
  return dimensions > 1 ? { dimensions, count, binary: !text, start: bytes.indexOf(NEWLINE) + 1 } : undefined;
}

/** The word, a space and little-endian floats. */
function binaryEntry(bytes: Buffer, start: number, dimensions: number): Entry | undefined {
  const space = bytes.indexOf(SPACE, start);
  const end = space + 1 + 4 * dimensions;
  if (space < 0 || end > bytes.length) return undefined;
  return {
    word: bytes.toString('utf8', start, space).trim(),
    vector: () => Array.from({ length: dimensions }, (_, index) => bytes.readFloatLE(space + 1 + 4 * index)),
    end,
  };
}

function textEntry(bytes: Buffer, start: number, dimensions: number): Entry | undefined {
  const newline = bytes.indexOf(NEWLINE, start);
  if (newline < 0) return undefined;
  let wordEnd = start;
  while (bytes[wordEnd] > SPACE) wordEnd++;
  const vector = () => {
    const numbers = fieldsOf(bytes.toString('utf8', wordEnd, newline)).map(Number);
    // Some GloVe files hold phrases with spaces in them, which are not the word that they begin with.
    return numbers.length > dimensions ? undefined : numbers;
  };
  return { word: bytes.toString('utf8', start, wordEnd).trim(), vector, end: newline + 1 };
}

/** The file's bytes in pieces, of which the first holds at least a header and an entry. The last ends a line. */
async function* piecesOf(path: string): AsyncGenerator<{ bytes: Buffer; last: boolean }> {
  const file = createReadStream(path, { highWaterMark: 1 << 20 });
  const stream = /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: 1 << 20 }), () => {}) : file;
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of stream) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length < 2 * LONGEST_ENTRY) continue;
      yield { bytes, last: false };
      bytes = Buffer.alloc(0);
    }
  } catch (error) {
    throw new Refusal(`${basename(path)} could not be read (${(error as Error).message}). Copy it again.`);
  }
  yield { bytes, last: true };
}

/** Calls `begin` with the file's dimensions, and what that returns with each entry. */
async function scan(path: string, begin: (dimensions: number) => (entry: Entry) => void): Promise<void> {
  const unknown = new Refusal(
    `${basename(path)} is not a file of word embeddings. Choose a word2vec file (text or binary) or a GloVe file, unpacked or ending in .gz.`,
  );
  let reading: (Layout & { take: (entry: Entry) => void }) | undefined;
  let rest = Buffer.alloc(0);
  let count = 0;
  for await (const piece of piecesOf(path)) {
    let bytes = Buffer.concat([rest, piece.bytes]);
    let start = 0;
    if (!reading) {
      const layout = layoutOf(bytes);
      if (!layout) throw unknown;
      if (layout.dimensions > MOST_DIMENSIONS) {
        throw new Refusal(
          `${basename(path)} has over ${MOST_DIMENSIONS} dimensions. Choose smaller embeddings.`,
        );
      }
      reading = { ...layout, take: begin(layout.dimensions) };
      start = layout.start;
    }
    const { binary, dimensions, take } = reading;
    if (piece.last && !binary) bytes = Buffer.concat([bytes, Buffer.of(NEWLINE)]);
    const next = binary ? binaryEntry : textEntry;
    for (let entry; (entry = next(bytes, start, dimensions)); start = entry.end) {
      if (binary || entry.word) count++;
      take(entry);
    }
    rest = bytes.subarray(start);
    if (rest.length > LONGEST_ENTRY) throw unknown;
  }
  if (count < (reading?.count ?? 0)) {
    throw new Refusal(`${basename(path)} ends after ${count} of its ${reading?.count} words. Copy it again.`);
  }
}

/**
 * Streams a word2vec or GloVe file and keeps the vectors of `words`. A word that the file lacks takes the first, and so
 * commonest, spelling that `termOf` turns into it, such as one with capitals.
 */
export async function readEmbeddings(
  path: string,
  words: readonly string[],
  termOf: (spelling: string) => string,
): Promise<Embeddings> {
  const indexOf = new Map(words.map((word, index) => [word, index]));
  const exact = new Uint8Array(words.length);
  const result: Embeddings = {
    dimensions: 0,
    vectors: new Float32Array(),
    found: new Uint8Array(words.length),
  };
  await scan(path, (dimensions) => {
    result.dimensions = dimensions;
    result.vectors = new Float32Array(words.length * dimensions);
    return ({ word, vector }) => {
      const index = indexOf.get(word) ?? indexOf.get(termOf(word));
      if (index === undefined || exact[index] || (result.found[index] && word !== words[index])) return;
      const values = vector();
      if (!values) return;
      if (values.length < dimensions || !values.every((value) => Number.isFinite(Math.fround(value)))) {
        throw new Refusal(
          `In ${basename(path)}, “${word}” does not have ${dimensions} numbers. Copy the file again.`,
        );
      }
      result.vectors.set(values, index * dimensions);
      result.found[index] = 1;
      exact[index] = Number(word === words[index]);
    };
  });
  if (!result.found.includes(1)) {
    throw new Refusal(
      `${basename(path)} has none of the documents’ words. Choose embeddings of their language.`,
    );
  }
  return result;
}
