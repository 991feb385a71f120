import type { Database } from 'better-sqlite3';
import type { Label, LabelDecision } from '../../domain/labels.ts';

/** The function returns 1 for a decision that is new, and 0 for one whose key is known. */
export function decisionWriter(
  database: Database,
  importId: number | null,
): (decision: LabelDecision) => number {
  const add = database.prepare(
    `INSERT INTO label_decisions (key, collection_id, import_id, document_id, annotator, made_at, outcome, labels, note)
     VALUES (@key,
       (SELECT collection_id FROM document_blocks
        WHERE first_id = (SELECT max(first_id) FROM document_blocks WHERE first_id <= @documentId) AND last_id >= @documentId),
       @importId, @documentId, @annotator, @madeAt, @outcome, @labels, @note)
     ON CONFLICT (collection_id, key) DO NOTHING`,
  );
  return (decision) => add.run({ ...decision, importId, labels: JSON.stringify(decision.labels) }).changes;
}

/** Stores all of them or none, and returns how many were new. */
export function appendDecisions(database: Database, decisions: LabelDecision[]): number {
  const write = decisionWriter(database, null);
  return database.transaction(() => decisions.reduce((added, decision) => added + write(decision), 0))();
}

export function writeScheme(database: Database, collectionId: number, labels: Label[]): void {
  database
    .prepare('INSERT OR REPLACE INTO label_schemes (collection_id, labels) VALUES (?, ?)')
    .run(collectionId, JSON.stringify(labels));
}
