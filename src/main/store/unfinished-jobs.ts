import type { Database } from 'better-sqlite3';

export interface StoredJob {
  id: number;
  operation: string;
  input: string;
}

const MOST_OFFERED = 20;
const LATEST_IMPORT = '(SELECT coalesce(max(id), 0) FROM published_imports)';

/** Notes that a job has begun. There is no note if the same job is running already. */
export function beginJob(database: Database, operation: string, input: string, isImport: boolean) {
  const earlier = database
    .prepare('SELECT id, running FROM unfinished_jobs WHERE operation = ? AND input = ?')
    .get(operation, input) as { id: number; running: number } | undefined;
  if (earlier?.running) return undefined;
  const { lastInsertRowid } = database
    .prepare(`INSERT OR REPLACE INTO unfinished_jobs VALUES (?, ?, ?, 1, iif(?, ${LATEST_IMPORT}, NULL))`)
    .run(earlier?.id, operation, input, Number(isImport));
  return { id: Number(lastInsertRowid), wasOffered: earlier !== undefined };
}

export function offerJob(database: Database, id: number): void {
  database.prepare('UPDATE unfinished_jobs SET running = 0 WHERE id = ?').run(id);
}

export function forgetJob(database: Database, id: number): void {
  // The row names folders on this computer, which should not travel on in the file's free space.
  database.pragma('secure_delete = ON');
  try {
    database.prepare('DELETE FROM unfinished_jobs WHERE id = ?').run(id);
  } finally {
    database.pragma('secure_delete = OFF');
  }
}

/** On opening, what was running is offered, except an import that was published just before the end came. */
export function offerInterruptedJobs(database: Database): void {
  database.exec(`
    DELETE FROM unfinished_jobs WHERE running AND latest_import < ${LATEST_IMPORT};
    UPDATE unfinished_jobs SET running = 0 WHERE running`);
}

export function readOfferedJobs(database: Database): StoredJob[] {
  return database
    .prepare('SELECT id, operation, input FROM unfinished_jobs WHERE NOT running ORDER BY id LIMIT ?')
    .all(MOST_OFFERED) as StoredJob[];
}
