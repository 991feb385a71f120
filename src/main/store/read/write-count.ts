import type { Database } from 'better-sqlite3';

/** Changes with every write to the project: the first number with this connection's, the second with any other's. */
export function readWriteCount(database: Database): unknown {
  return database.prepare('SELECT total_changes(), data_version FROM pragma_data_version').raw().get();
}
