import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { staged, writeInBatches } from './batches.ts';
import { blobOf } from './read/blobs.ts';
import type { BundleKind } from './read/topics.ts';

const CHUNK_BYTES = 2 ** 21;

interface Content {
  header: unknown;
  arrays: object;
}

function* chunksOf({ arrays }: Content) {
  for (const [name, array] of Object.entries(arrays)) {
    const bytes = blobOf(array);
    // An empty array has one empty chunk, which keeps its name.
    for (let start = 0; start === 0 || start < bytes.length; start += CHUNK_BYTES)
      yield { name, start, bytes: bytes.subarray(start, start + CHUNK_BYTES) };
  }
}

/** Hides a model's bundles that meet the SQL condition, and gives their ids for `dropBundles`. */
export function retireBundles(database: Database, modelId: number, condition: string, ...values: unknown[]) {
  return database
    .prepare<unknown[], number>(
      `UPDATE topic_bundles SET published = 0 WHERE published AND model_id = ? AND ${condition} RETURNING id`,
    )
    .pluck()
    .all(modelId, ...values);
}

/** A few chunks at a time, since deleting hundreds of megabytes at once would freeze the window. */
export async function dropBundles(database: Database, bundleIds: number[]): Promise<void> {
  const chunks = database
    .prepare<[number], number>('SELECT rowid FROM topic_chunks WHERE bundle_id = ?')
    .pluck();
  const drop = database.prepare('DELETE FROM topic_chunks WHERE rowid = ? AND bundle_id = ?');
  for (const id of bundleIds) {
    await writeInBatches(database, chunks.all(id), (rowId) => drop.run(rowId, id));
    database.prepare('DELETE FROM topic_bundles WHERE id = ?').run(id);
  }
}

/** The bundle before it holds until this one is whole. `publish` joins that commit, and gives other bundles that it retired. */
export async function saveBundle(
  database: Database,
  { modelId, kind, collectionId }: { modelId: number; kind: BundleKind; collectionId?: number },
  content: Content,
  { publish, signal }: { publish?: () => number[]; signal?: AbortSignal } = {},
): Promise<void> {
  const id = Number(
    database
      .prepare('INSERT INTO topic_bundles (model_id, kind, collection_id, header) VALUES (?, ?, ?, ?)')
      .run(modelId, kind, collectionId, JSON.stringify(content.header)).lastInsertRowid,
  );
  const insert = database.prepare('INSERT INTO topic_chunks VALUES (@id, @name, @start, @bytes)');
  let retired: number[] = [];
  await staged(database, 'topic_bundles', id, {
    // One chunk to a commit: the time goes in reaching the disk, which a batch's clock does not see.
    async write() {
      for (const chunk of chunksOf(content)) {
        insert.run({ id, ...chunk });
        await setImmediate();
        signal?.throwIfAborted();
      }
    },
    publish() {
      const earlier = retireBundles(database, modelId, 'kind = ? AND collection_id IS ?', kind, collectionId);
      retired = [...earlier, ...(publish?.() ?? [])];
    },
  });
  await dropBundles(database, retired);
}
