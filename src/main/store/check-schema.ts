import Sqlite, { type Database } from 'better-sqlite3';
import { Refusal } from '../../domain/refusal.ts';
import { formatOf, MIGRATIONS } from './migrations.ts';

function schemaOf(database: Database): string {
  return JSON.stringify(
    database.prepare('SELECT type, name, tbl_name, sql FROM sqlite_schema ORDER BY type, name').raw().all(),
  );
}

function schemaOfFormat(format: number): string {
  const blank = new Sqlite(':memory:');
  try {
    for (const migration of MIGRATIONS.slice(0, format)) blank.exec(migration);
    return schemaOf(blank);
  } finally {
    blank.close();
  }
}

/** Triggers, views and virtual tables are code that SQLite would run, so a project may hold only our own. */
export function checkSchema(database: Database): void {
  const format = formatOf(database);
  if (format < 0 || schemaOf(database) !== schemaOfFormat(format))
    throw new Refusal(
      `${database.name} was not opened, because its tables are not those that EpiDesk makes: another program has changed it. Ask for a copy saved by EpiDesk, or import the data into a new project.`,
    );
}
