import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CHUNK_BYTES, inChunks } from '../../../src/formats/tables/chunks.ts';
import { decode } from '../../../src/formats/tables/encoding.ts';

test.each(['é', '’', 'عدن', '😀'])(
  '%s reads back where it is the first to cross a chunk’s end',
  async (name) => {
    for (const before of [1, 2, 3]) {
      const start = '2021-01-03,Aden,12\n'.repeat(20_000).slice(0, CHUNK_BYTES - before);
      const read = await text(decode(inChunks(Buffer.from(`${start}${name},3\n`)), 'cases.csv'));
      expect(read.slice(start.length)).toBe(`${name},3\n`);
    }
  },
);
