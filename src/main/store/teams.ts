import type { Database } from 'better-sqlite3';
import type { TopicNaming } from '../../domain/teams.ts';

export function markSchemeIssue(database: Database, collectionId: number, issuedAt: string): void {
  database.prepare('INSERT OR REPLACE INTO scheme_issues VALUES (?, ?)').run(collectionId, issuedAt);
}

export function markHandedOut(database: Database, documentIds: number[]): void {
  database
    .prepare('INSERT OR IGNORE INTO handed_out SELECT value FROM json_each(?)')
    .run(JSON.stringify(documentIds));
}

export function appendTopicNamings(database: Database, namings: (TopicNaming & { modelId: number })[]): void {
  const insert = database.prepare(
    'INSERT INTO topic_labels (model_id, topic, name, theme, noise, made_by, made_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
  );
  database.transaction(() => {
    for (const { modelId, topic, name, theme, noise, madeBy, madeAt } of namings)
      insert.run(modelId, topic, name, theme, Number(noise), madeBy, madeAt);
  })();
}
