import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { readEmbeddings } from '../../src/formats/embeddings.ts';
import { termOf } from '../../src/methods/text/tokenise.ts';

const folder = mkdtempSync(join(tmpdir(), 'epidesk-embeddings-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer, words: string[], name = 'vectors') {
  writeFileSync(join(folder, name), content);
  return readEmbeddings(join(folder, name), words, termOf);
}

type Rows = [string, number[]][];
const header = (rows: Rows) => `${rows.length} ${rows[0][1].length}\n`;
const glove = (rows: Rows) => rows.map(([word, vector]) => `${word} ${vector.join(' ')}`).join('\n');
const binary = (rows: Rows, ending = '\n') =>
  Buffer.concat(
    [
      header(rows),
      ...rows.flatMap(([word, vector]) => [`${word} `, Float32Array.from(vector).buffer, ending]),
    ].map((part: any) => Buffer.from(part)),
  );

const layouts: Record<string, (rows: Rows) => string | Buffer> = {
  glove,
  word2vec: (rows) => `${header(rows)}${glove(rows).replaceAll('\n', ' \n')} \n`,
  windows: (rows) => `\ufeff${header(rows)}${glove(rows)}\n\n`.replaceAll('\n', '\r\n'),
  'glove-with-mark': (rows) => `\ufeff${glove(rows)}`,
  binary,
  'binary-without-newlines': (rows) => binary(rows, ''),
  'glove.gz': (rows) => gzipSync(glove(rows)),
  'binary.gz': (rows) => gzipSync(binary(rows)),
};

test.each(Object.keys(layouts))('%s gives back any vectors', async (name) => {
  const vector = fc.array(
    fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
    { minLength: 3, maxLength: 3 },
  );
  const property = fc.asyncProperty(vector, vector, vector, async (water, other, cholera) => {
    const content = layouts[name]([
      ['ماء', water],
      ['other', other],
      ['choléra', cholera],
    ]);
    expect(await read(content, ['choléra', 'absent', 'ماء'], name)).toEqual({
      dimensions: 3,
      vectors: Float32Array.of(...cholera, 0, 0, 0, ...water),
      found: Uint8Array.of(1, 0, 1),
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each(['word2vec', 'binary'])('%s entries may straddle the pieces of a large file', async (name) => {
  const rows: Rows = Array.from({ length: 6000 }, (_, row) => [`w${row}`, Array(60).fill(row)]);
  const { vectors } = await read(
    layouts[name](rows),
    rows.map(([word]) => word),
  );
  expect(vectors.every((value, index) => value === Math.floor(index / 60))).toBe(true);
});

test('the exact spelling wins, then the first other one, and never a phrase', async () => {
  const { vectors } = await read('Water 1 1\nwater well 9 9\nwater 2 2\nYemen 3 3\nYEMEN 4 4', [
    'water',
    'yemen',
  ]);
  expect([...vectors]).toEqual([2, 2, 3, 3]);
});

test.each([
  ['', 'empty', 'not a file of word embeddings'],
  ['date,cases\n2020-01-01,3', 'table', 'not a file of word embeddings'],
  ['3 2\nwater 1 2\n', 'short', 'ends after 1 of its 3 words'],
  [binary([['water', [1, 2]]]).subarray(0, -3), 'cut', 'ends after 0 of its 1 words'],
  ['rain 1 2\nwater 1', 'ragged', '“water” does not have 2 numbers'],
  ['eau 1 2', 'french', 'none of the documents’ words'],
  ['1 99999\nwater', 'wide', 'over 4096 dimensions'],
  [gzipSync('water 1 2').subarray(0, 15), 'cut.gz', 'could not be read'],
])('a faulty file is refused with its cause (%#)', async (content, name, cause) => {
  await expect(read(content, ['water'], name)).rejects.toThrow(cause);
});
