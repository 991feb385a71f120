import Sqlite, { type Database } from 'better-sqlite3';
import { explainStoreFailure } from './failures.ts';

/** Reads one consistent state of a project from a worker. The connection is brief, so it never holds up the log's folding. */
export function readProject<Result>(path: string, read: (database: Database) => Result): Result {
  let database: Database | undefined;
  try {
    database = new Sqlite(path, { readonly: true, fileMustExist: true });
    database.pragma('trusted_schema = OFF');
    return database.transaction(read)(database);
  } catch (error) {
    throw explainStoreFailure(error, path);
  } finally {
    database?.close();
  }
}
