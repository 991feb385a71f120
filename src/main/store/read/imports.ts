import type { Database } from 'better-sqlite3';
import type { EarlierImport } from '../../../domain/ingest.ts';
import { parseStored } from './blobs.ts';

/** The imports of tables that a newer issue may follow, newest first. */
export function readEarlierImports(database: Database): EarlierImport[] {
  return database
    .prepare<[], Record<keyof EarlierImport, string>>(
      `SELECT file_names AS fileNames, headers, choices FROM imports
       WHERE published AND headers IS NOT NULL ORDER BY id DESC`,
    )
    .all()
    .map((row) => ({ ...row, fileNames: parseStored(row.fileNames), choices: parseStored(row.choices) }));
}
