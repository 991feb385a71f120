import type { Database } from 'better-sqlite3';
import { parseStored } from './blobs.ts';

export function readStageResult(database: Database, digest: string): unknown {
  const result = database
    .prepare<[string], string>('SELECT result FROM stage_results WHERE digest = ?')
    .pluck()
    .get(digest);
  return result && parseStored(result);
}
