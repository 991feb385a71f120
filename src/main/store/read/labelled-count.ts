import type { Database } from 'better-sqlite3';

/** Decisions are only appended, and go only with an import, so a count holds up to its last id while the imports stay. */
interface Count {
  imports: string;
  lastId: number;
  labelled: number;
}

const lastCounts = new WeakMap<Database, Map<number, Count>>();

/** As it stood after the decision `upTo`. With `after`, only among the documents that later decisions are about. */
function count(database: Database, collectionId: number, upTo: number, after?: number): number {
  const among = 'AND document_id IN (SELECT document_id FROM label_decisions WHERE id > @after)';
  return database
    .prepare<object, number>(
      `SELECT count(DISTINCT document_id) FROM published_decisions AS decision
       WHERE collection_id = @collectionId ${after === undefined ? '' : among}
         AND id <= @upTo AND outcome IN ('labelled', 'settled')
         AND NOT EXISTS (SELECT 1 FROM label_decisions AS later
           WHERE (later.collection_id, later.document_id, later.annotator) = (decision.collection_id, decision.document_id, decision.annotator)
             AND (later.made_at, later.id) > (decision.made_at, decision.id)
             AND later.id <= @upTo AND later.outcome IN ('skipped', 'withdrawn'))`,
    )
    .pluck()
    .get({ collectionId, upTo, after })!;
}

/** Documents with someone's latest decision that is not a skip or a withdrawal. It is asked after every decision. */
export function countLabelled(database: Database, collectionId: number): number {
  const { imports, lastId } = database
    .prepare<[], Omit<Count, 'labelled'>>(
      `SELECT (SELECT group_concat(id) FROM published_imports) AS imports,
              coalesce((SELECT id FROM published_decisions ORDER BY id DESC LIMIT 1), 0) AS lastId`,
    )
    .get()!;
  const counts = lastCounts.get(database) ?? new Map<number, Count>();
  const last = counts.get(collectionId);
  const labelled =
    last?.imports === imports
      ? last.labelled +
        count(database, collectionId, lastId, last.lastId) -
        count(database, collectionId, last.lastId, last.lastId)
      : count(database, collectionId, lastId);
  lastCounts.set(database, counts.set(collectionId, { imports, lastId, labelled }));
  return labelled;
}
