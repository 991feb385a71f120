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
