import type { Database } from 'better-sqlite3';
import type { Classification, ClassifiedPage } from '../../domain/classify.ts';
import { staged } from './batches.ts';
import { blobOf } from './read/blobs.ts';

/** The collection's earlier probabilities hold until these are whole. */
export async function saveClassification(
  database: Database,
  collectionId: number,
  result: Classification,
  fill: (save: (page: number, content: ClassifiedPage) => void) => Promise<void>,
): Promise<void> {
  const id = Number(
    database
      .prepare('INSERT INTO classifications (collection_id, result) VALUES (?, ?)')
      .run(collectionId, JSON.stringify(result)).lastInsertRowid,
  );
  const insert = database.prepare('INSERT INTO classification_pages VALUES (?, ?, ?, ?)');
  await staged(database, 'classifications', id, {
    write: () =>
      fill((page, { documentIds, probabilities }) =>
        insert.run(id, page, blobOf(documentIds), blobOf(probabilities)),
      ),
    publish: () =>
      database.prepare('DELETE FROM classifications WHERE published AND collection_id = ?').run(collectionId),
  });
}
