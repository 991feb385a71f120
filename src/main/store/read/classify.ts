import type { Database } from 'better-sqlite3';
import type { Classification, ClassifiedPage } from '../../../domain/classify.ts';
import { Refusal } from '../../../domain/refusal.ts';
import { arrayOf, parseStored } from './blobs.ts';

export function readClassification(
  database: Database,
  collectionId: number,
): Classification & { id: number } {
  const row = database
    .prepare<[number], { id: number; result: string }>(
      'SELECT id, result FROM classifications WHERE published AND collection_id = ?',
    )
    .get(collectionId);
  if (!row) throw new Refusal('These documents have not been classified yet. Classify them first.');
  return { ...parseStored(row.result), id: row.id };
}

export function readClassifiedPage(database: Database, id: number, page: number): ClassifiedPage {
  const row = database
    .prepare<[number, number], Record<keyof ClassifiedPage, Uint8Array>>(
      'SELECT document_ids AS documentIds, probabilities FROM classification_pages WHERE classification_id = ? AND page = ?',
    )
    .get(id, page);
  if (!row) throw new Refusal(`The probabilities have no page ${page}. Classify the documents again.`);
  return {
    documentIds: arrayOf(Int32Array, row.documentIds),
    probabilities: arrayOf(Float32Array, row.probabilities),
  };
}

/** In the order asked. Much quicker than `readDocuments` where neither date nor place is needed. */
export function readDocumentColumn(
  database: Database,
  column: 'text' | 'given_id',
  ids: Iterable<number>,
): string[] {
  const select = database.prepare<[number], string>(`SELECT ${column} FROM documents WHERE id = ?`).pluck();
  return Array.from(ids, (id) => select.get(id)!);
}

export function readCollectionOf(database: Database, documentId: number): number | undefined {
  return database
    .prepare<[number], number>(
      'SELECT collection_id FROM document_blocks WHERE ? BETWEEN first_id AND last_id AND import_id IN published_imports',
    )
    .pluck()
    .get(documentId);
}

export function findDocumentId(database: Database, collectionId: number, givenId: string): number {
  const id = database
    .prepare<[number, string], number>(
      `SELECT id FROM document_blocks JOIN documents ON id BETWEEN first_id AND last_id
       WHERE collection_id = ? AND import_id IN published_imports AND given_id = ?`,
    )
    .pluck()
    .get(collectionId, givenId);
  if (id === undefined)
    throw new Refusal(`No document there has the id "${givenId}". Check the id and the collection.`);
  return id;
}
