import type { Database } from 'better-sqlite3';
import { BATCH_EXTENSION, type TopicNaming } from '../../../domain/teams.ts';

export function readHandedOut(database: Database): number[] {
  return database.prepare<[], number>('SELECT document_id FROM handed_out').pluck().all();
}

export function readSchemeIssue(database: Database, collectionId: number): string | null {
  const select = database.prepare<[number], string>(
    'SELECT issued_at FROM scheme_issues WHERE collection_id = ?',
  );
  return select.pluck().get(collectionId) ?? null;
}

export function readTexts(database: Database, collectionId: number): Iterable<{ id: number; text: string }> {
  return database
    .prepare<[number], { id: number; text: string }>(
      `SELECT id, text FROM document_blocks JOIN documents ON id BETWEEN first_id AND last_id
       WHERE collection_id = ? AND import_id IN published_imports`,
    )
    .iterate(collectionId);
}

/** Oldest first, in an order that does not depend on when they were merged. */
export function readTopicNamings(database: Database, modelId: number): TopicNaming[] {
  return database
    .prepare<[number], Omit<TopicNaming, 'noise'> & { noise: number }>(
      `SELECT topic, name, theme, noise, made_by AS madeBy, made_at AS madeAt FROM topic_labels
       WHERE model_id = ? ORDER BY made_at, made_by, name, theme, noise`,
    )
    .all(modelId)
    .map((row) => ({ ...row, noise: row.noise === 1 }));
}

/** Whether a team's batch file began the collection. */
export function isBatchCollection(database: Database, collectionId: number): boolean {
  const select = `SELECT 1 FROM collections JOIN imports ON imports.id = import_id, json_each(file_names)
    WHERE collections.id = ? AND value LIKE ?`;
  return database.prepare(select).get(collectionId, `%.${BATCH_EXTENSION}%`) !== undefined;
}
