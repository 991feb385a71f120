import type { Database } from 'better-sqlite3';
import { BATCH_EXTENSION } from '../../../domain/teams.ts';

function readColumn(database: Database, column: 'text' | 'given_id', ids: number[]): string[] {
  const select = database.prepare<[number], string>(`SELECT ${column} FROM documents WHERE id = ?`).pluck();
  return ids.map((id) => select.get(id)!);
}

export const readTexts = (database: Database, ids: number[]) => readColumn(database, 'text', ids);
export const readGivenIds = (database: Database, ids: number[]) => readColumn(database, 'given_id', ids);

/** The documents of a collection that were imported under an id. */
export function findDocuments(database: Database, collectionId: number, givenId: string): number[] {
  return database
    .prepare<[number, string], number>(
      `SELECT id FROM document_blocks CROSS JOIN documents ON id BETWEEN first_id AND last_id
       WHERE collection_id = ? AND import_id IN published_imports AND given_id = ?`,
    )
    .pluck()
    .all(collectionId, givenId);
}

export function holdsDocument(database: Database, collectionId: number, id: number): boolean {
  const select = 'SELECT 1 FROM document_blocks WHERE collection_id = ? AND ? BETWEEN first_id AND last_id';
  return database.prepare(select).get(collectionId, id) !== undefined;
}

/** Whether a team's batch file began the collection. */
export function isBatchCollection(database: Database, collectionId: number): boolean {
  const select = `SELECT 1 FROM collections JOIN imports ON imports.id = import_id, json_each(file_names)
    WHERE collections.id = ? AND value LIKE ?`;
  return database.prepare(select).get(collectionId, `%.${BATCH_EXTENSION}%`) !== undefined;
}
