import { appendFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Database } from 'better-sqlite3';

/** Saves the project beside itself as it is in `format`, under a name that is free. */
export function backUp(database: Database, format: number): void {
  const { dir, name } = parse(database.name);
  const pathOf = (copy: number) =>
    join(dir, `${name}.format-${format}-backup${copy > 1 ? `-${copy}` : ''}.epidesk`);
  let copy = 1;
  while (existsSync(pathOf(copy))) copy++;
  const partial = `${pathOf(copy)}.partial`;
  rmSync(partial, { force: true });
  try {
    database.prepare('VACUUM INTO ?').run(partial);
    appendFileSync(partial, '', { flush: true });
    renameSync(partial, pathOf(copy));
  } finally {
    rmSync(partial, { force: true });
  }
}
