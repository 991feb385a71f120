import type { Database } from 'better-sqlite3';

/** The columns that an import may change in rows that it did not add. */
const EDITED_COLUMNS = [
  ['places', 'parent_id'],
  ['places', 'merged_into'],
  ['signals', 'cadence'],
] as const;

/** Runs `edit`, and keeps what it replaced so that the import can be undone. */
export function recordEdits(database: Database, importId: number, edit: () => void): void {
  for (const [table, column] of EDITED_COLUMNS) {
    database
      .prepare(
        `INSERT INTO import_edits (import_id, field, row_id, earlier)
         SELECT @importId, '${column}', id, ${column} FROM ${table} WHERE import_id != @importId`,
      )
      .run({ importId });
  }
  edit();
  for (const [table, column] of EDITED_COLUMNS) {
    database
      .prepare(
        `UPDATE import_edits SET later = (SELECT ${column} FROM ${table} WHERE id = row_id)
         WHERE import_id = ? AND field = '${column}'`,
      )
      .run(importId);
  }
  database.prepare('DELETE FROM import_edits WHERE import_id = ? AND earlier IS later').run(importId);
}

/** What has been changed again since is left alone. */
export function revertEdits(database: Database, importId: number): void {
  for (const [table, column] of EDITED_COLUMNS) {
    database
      .prepare(
        `UPDATE ${table} SET ${column} = earlier FROM import_edits AS edit
         WHERE edit.import_id = ? AND field = '${column}' AND row_id = id AND later IS ${column}
           AND (earlier IS NULL OR field = 'cadence' OR earlier IN (SELECT id FROM places))`,
      )
      .run(importId);
  }
}
