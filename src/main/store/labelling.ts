import type { Database } from 'better-sqlite3';
import type { QueuedArticle } from '../../domain/labelling.ts';
import { parseStored } from './read/blobs.ts';

export function readQueue(database: Database, collectionId: number, annotator: string): QueuedArticle[] {
  const articles = database
    .prepare<[number, string], string>(
      'SELECT articles FROM label_queues WHERE collection_id = ? AND annotator = ?',
    )
    .pluck()
    .get(collectionId, annotator);
  return parseStored(articles ?? '[]');
}

export function writeQueue(
  database: Database,
  collectionId: number,
  annotator: string,
  articles: QueuedArticle[],
): void {
  database
    .prepare('INSERT OR REPLACE INTO label_queues SELECT id, ?, ? FROM collections WHERE id = ?')
    .run(annotator, JSON.stringify(articles), collectionId);
}
