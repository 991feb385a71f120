import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';

/** Its commit, which may also fold the log into the file, takes up to ten times as long again. */
const BATCH_MILLISECONDS = 3;

/** The tables whose rows are written unpublished first. */
const STAGED_TABLES = ['imports', 'runs', 'topic_models', 'topic_bundles', 'classifications'] as const;

/**
 * Writes unpublished items in short transactions, giving way between them so that the window stays alive. These need
 * not wait for the disk: the commit that publishes them does, and takes all of the log before it along.
 */
export async function writeInBatches<Item>(
  database: Database,
  items: Iterable<Item>,
  write: (item: Item) => void,
  signal?: AbortSignal,
): Promise<void> {
  const iterator = items[Symbol.iterator]();
  const writeBatch = database.transaction(() => {
    const deadline = performance.now() + BATCH_MILLISECONDS;
    for (let next = iterator.next(); !next.done; next = iterator.next()) {
      write(next.value);
      if (performance.now() > deadline) return true;
    }
    return false;
  });
  const writeWithoutWaiting = () => {
    database.pragma('synchronous = NORMAL');
    try {
      return writeBatch();
    } finally {
      database.pragma('synchronous = FULL');
    }
  };
  while (writeWithoutWaiting()) {
    await setImmediate();
    signal?.throwIfAborted();
  }
}

/**
 * Runs `write` for the unpublished row `id`, then publishes that row in one commit with whatever `publish` does.
 * If anything fails, the row goes, and with it all that refers to it.
 */
export async function staged(
  database: Database,
  table: (typeof STAGED_TABLES)[number],
  id: number,
  { write, publish }: { write: () => Promise<void>; publish?: () => void },
): Promise<void> {
  try {
    await write();
    database.transaction(() => {
      publish?.();
      database.prepare(`UPDATE ${table} SET published = 1 WHERE id = ?`).run(id);
    })();
  } catch (error) {
    try {
      database.prepare(`DELETE FROM ${table} WHERE id = ?`).run(id);
    } catch {
      // On a full disk deleting fails too. The row stays unseen, and is cleared when the project is next opened.
    }
    throw error;
  }
}

/** Documents can be gigabytes, so their imports wait for `discardImport`. What a new import could clash with goes now. */
export function clearUnpublished(database: Database): void {
  for (const table of STAGED_TABLES) {
    const exception = table === 'imports' ? 'AND id NOT IN (SELECT import_id FROM document_blocks)' : '';
    database.exec(`DELETE FROM ${table} WHERE NOT published ${exception}`);
  }
  for (const id of readUnpublishedImports(database))
    for (const table of ['label_decisions', 'place_names', 'places'])
      database.prepare(`DELETE FROM ${table} WHERE import_id = ?`).run(id);
}

export function readUnpublishedImports(database: Database): number[] {
  return database.prepare<[], number>('SELECT id FROM imports WHERE NOT published').pluck().all();
}
