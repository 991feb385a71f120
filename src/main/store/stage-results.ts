import type { Database } from 'better-sqlite3';

/** Older results are dropped, so that they cannot swell the project. */
const MOST_KEPT = 2000;

export function keepStageResult(database: Database, digest: string, result: unknown): void {
  const { lastInsertRowid } = database
    .prepare('INSERT OR REPLACE INTO stage_results VALUES (?, ?)')
    .run(digest, JSON.stringify(result));
  database.prepare('DELETE FROM stage_results WHERE rowid <= ?').run(Number(lastInsertRowid) - MOST_KEPT);
}
