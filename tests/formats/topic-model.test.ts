import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/domain/refusal.ts';
import { packTopicModel, readTopicModel, type TopicModelFile } from '../../src/formats/topic-model.ts';
import { scratchFolder } from '../support/scratch.ts';

const scratch = scratchFolder();
const file: TopicModelFile = {
  about: {
    origin: {
      collection: 'أخبار',
      revision: 1,
      documents: 9,
      settings: { topics: 2, preset: 'default', seed: 1 },
      embeddings: null,
      appVersion: '0.1.0',
      backend: 'wasm',
      createdAt: '2024-01-01T00:00:00.000Z',
    },
    finished: true,
    progress: 1,
    history: [{ epoch: 1, perplexity: 12.5 }],
    measures: null,
    labels: [{ topic: 2, name: 'Écoles', theme: '', noise: false }],
  },
  weights: {
    header: { words: ['eau'] },
    arrays: { none: new Float32Array(), some: Float32Array.of(0.1, -2, 3) },
  },
};
const packed = packTopicModel(file);
const read = (bytes: Uint8Array) => readTopicModel(scratch('model.epitopics', bytes));
const edited = (from: string, to: string) =>
  gzipSync(Buffer.from(gunzipSync(packed).toString('latin1').replace(from, to), 'latin1'));

test('a model comes back as it was packed', async () => {
  expect(await read(packed)).toMatchObject(file);
});

test.each([
  ['a table', Buffer.from('id,text\n'), /not a topic model/],
  ['a label for a topic that is not there', edited('"topic":2', '"topic":3'), /damaged/],
  ['an array longer than the file', edited('"length":3', '"length":9'), /damaged/],
  ['a later format', edited('"format":1', '"format":2'), /newer version/],
])('%s is refused', async (_, bytes, cause) => {
  await expect(read(bytes)).rejects.toThrow(cause);
});

test('a file that is cut short or absent is refused', async () => {
  const property = fc.asyncProperty(fc.nat(packed.length - 1), async (length) => {
    await expect(read(packed.subarray(0, length))).rejects.toThrow(Refusal);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
  await expect(readTopicModel(scratch('absent'))).rejects.toThrow(/cannot be read/);
});
