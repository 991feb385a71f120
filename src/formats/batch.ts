import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { dayOf } from '../domain/day.ts';
import { CHANGES } from '../domain/labels.ts';
import { Refusal } from '../domain/refusal.ts';
import type { Batch } from '../domain/teams.ts';
import { LONGEST_TOPIC_NAME } from '../domain/topic-views.ts';
import { list } from './bounded-list.ts';

const KIND = 'EpiDesk batch';
const FORMAT = 1;
const MOST_BYTES = 64 * 2 ** 20;

const name = z.string().min(1).max(1000);
const topicText = z.string().max(LONGEST_TOPIC_NAME);
// One spelling, so that moments sort as text.
const moment = z.iso.datetime().transform((text) => new Date(text).toISOString());

const decision = z.object({
  key: name,
  annotator: z.string().max(1000),
  madeAt: moment,
  outcome: z.enum(['labelled', 'settled', 'skipped', 'withdrawn']),
  labels: list(z.object({ name, change: z.enum(CHANGES).optional() }), 1000),
  note: z.string().max(100_000),
});

const batchSchema = z.object({
  kind: z.literal(KIND),
  format: z.literal(FORMAT),
  collection: name,
  annotator: name.nullable(),
  scheme: z.object({
    labels: list(
      z.object({ name, definition: z.string().max(100_000), mappings: list(name, 10_000) }),
      1000,
    ).refine(
      (labels) => labels.length > 0 && new Set(labels.map((label) => label.name)).size === labels.length,
    ),
    issuedAt: moment.nullable(),
  }),
  documents: list(
    z.object({
      givenId: z.string(),
      text: z.string().min(1),
      day: z
        .int()
        .min(dayOf(1500, 1, 1))
        .max(dayOf(2500, 1, 1))
        .nullable(),
      place: name.nullable(),
      decisions: list(decision, 10_000),
    }),
    200_000,
  ),
  topicNames: list(
    z.object({
      digest: name,
      name: topicText,
      theme: topicText,
      noise: z.boolean(),
      madeBy: z.string().max(1000),
      madeAt: moment,
    }),
    100_000,
  ),
});

/** Gzipped JSON. */
export function packBatch(batch: Batch): Buffer {
  const bytes = Buffer.from(JSON.stringify({ kind: KIND, format: FORMAT, ...batch }));
  if (bytes.length > MOST_BYTES)
    throw new Refusal(
      'The file would hold over 64 MB of text. Choose fewer articles, or share a copy of the project.',
    );
  return gzipSync(bytes);
}

export async function readBatch(path: string): Promise<Batch> {
  const file = basename(path);
  const tooLarge = new Refusal(`${file} holds over 64 MB, more than any batch. Choose another file.`);
  try {
    if ((await stat(path)).size > MOST_BYTES) throw tooLarge;
    const json = JSON.parse(gunzipSync(await readFile(path), { maxOutputLength: MOST_BYTES }).toString());
    if (json.kind === KIND && json.format > FORMAT)
      throw new Refusal(`${file} was saved by a newer version of EpiDesk. Update EpiDesk to open it.`);
    return batchSchema.parse(json);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall) throw new Refusal(`${path} cannot be read. Check its name, and that it is a file.`);
    if (code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge;
    throw new Refusal(`${file} is damaged, or is not a batch that EpiDesk saved. Ask for the file again.`);
  }
}
