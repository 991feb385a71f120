import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { Refusal } from '../domain/refusal.ts';
import { FEWEST_TOPICS, LONGEST_TOPIC_NAME, MOST_TOPICS } from '../domain/topic-views.ts';
import { TOPIC_PRESETS, type SavedModel } from '../domain/topics.ts';
import { list } from './bounded-list.ts';

/*
 * One gzip stream: the signature, the description's length (32 bits, little-endian), the description as JSON,
 * and then the arrays that it lists, as little-endian 32-bit floats.
 */
const SIGNATURE = Buffer.from('EpiDesk topics\n');
const FORMAT = 1;
const DESCRIPTION_START = SIGNATURE.length + 4;
const MOST_BYTES = 512 * 2 ** 20;
const MOST_DESCRIPTION_BYTES = 16 * 2 ** 20;

const count = z.int().min(0);
const text = z.string().max(1000);
const label = z.string().max(LONGEST_TOPIC_NAME);
const scores = z.object({ coherence: z.number(), diversity: z.number(), quality: z.number() });

const aboutSchema = z.object({
  origin: z.object({
    collection: text,
    revision: count,
    documents: count,
    settings: z.object({
      topics: z.int().min(FEWEST_TOPICS).max(MOST_TOPICS),
      preset: z.enum(TOPIC_PRESETS),
      seed: z.int(),
      until: z.int32().optional(),
    }),
    embeddings: z.object({ name: text, digest: text }).nullable(),
    appVersion: text,
    backend: z.enum(['native', 'wasm']),
    createdAt: z.iso.datetime(),
  }),
  finished: z.boolean(),
  progress: z.number().min(0).max(1),
  history: list(z.object({ epoch: z.number(), perplexity: z.number() }), 10_000),
  measures: z.object({ distinctive: scores, probable: scores, perplexity: z.number().nullable() }).nullable(),
  labels: list(
    z.object({ topic: z.int().positive(), name: label, theme: label, noise: z.boolean() }),
    MOST_TOPICS,
  ),
});

const descriptionSchema = z.object({
  about: aboutSchema.refine(({ labels, origin }) =>
    labels.every(({ topic }) => topic <= origin.settings.topics),
  ),
  header: z.unknown(),
  arrays: list(z.object({ name: text, length: count }), 1000),
});

export interface TopicModelFile {
  about: z.infer<typeof aboutSchema>;
  weights: SavedModel;
}

export function damagedModel(path: string): Refusal {
  return new Refusal(
    `${basename(path)} is damaged, or is not a topic model that EpiDesk exported. Export the model again, and copy the whole file.`,
  );
}

export function packTopicModel({ about, weights }: TopicModelFile): Buffer {
  const arrays = Object.entries(weights.arrays);
  const description = Buffer.from(
    JSON.stringify({
      format: FORMAT,
      about: aboutSchema.parse(about),
      header: weights.header,
      arrays: arrays.map(([name, { length }]) => ({ name, length })),
    }),
  );
  const length = Buffer.alloc(4);
  length.writeUInt32LE(description.length);
  const bodies = arrays.map(([, array]) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  const bytes = Buffer.concat([SIGNATURE, length, description, ...bodies]);
  if (bytes.length > MOST_BYTES)
    throw new Refusal('This model is over 512 MB, too large to export. Train one with the default preset.');
  return gzipSync(bytes);
}

/** Throws on anything but a whole file of this format. The weights are still to be checked against each other. */
function unpack(packed: Buffer, name: string): TopicModelFile {
  const bytes = gunzipSync(packed, { maxOutputLength: MOST_BYTES });
  const length = bytes.readUInt32LE(SIGNATURE.length);
  if (!bytes.subarray(0, SIGNATURE.length).equals(SIGNATURE) || length > MOST_DESCRIPTION_BYTES)
    throw new Error('No signature');
  let start = DESCRIPTION_START + length;
  const json = JSON.parse(bytes.toString('utf8', DESCRIPTION_START, start));
  if (json.format > FORMAT)
    throw new Refusal(`${name} was exported by a newer version of EpiDesk. Update EpiDesk to import it.`);
  const { about, header, arrays } = descriptionSchema.parse(json);
  if (arrays.reduce((end, array) => end + 4 * array.length, start) !== bytes.length)
    throw new Error('Wrong length');
  const entries = arrays.map((array) => {
    const own = new Uint8Array(bytes.subarray(start, (start += 4 * array.length)));
    return [array.name, new Float32Array(own.buffer)];
  });
  return { about, weights: { header, arrays: Object.fromEntries(entries) } };
}

export async function readTopicModel(path: string): Promise<TopicModelFile & { digest: string }> {
  const name = basename(path);
  const tooLarge = new Refusal(`${name} holds over 512 MB, more than any topic model. Choose another file.`);
  try {
    if ((await stat(path)).size > MOST_BYTES) throw tooLarge;
    const packed = await readFile(path);
    return { ...unpack(packed, name), digest: createHash('sha256').update(packed).digest('hex') };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall) throw new Refusal(`${path} cannot be read. Check its name, and that it is a file.`);
    throw code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : damagedModel(path);
  }
}
