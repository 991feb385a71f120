import { existsSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { Refusal } from '../../domain/refusal.ts';
import { clearUnpublished } from './batches.ts';
import { checkContents } from './check-contents.ts';
import { checkSchema } from './check-schema.ts';
import { lockProject } from './lock.ts';
import { APPLICATION_ID, formatOf, migrate, MIGRATIONS } from './migrations.ts';
import { damaged, explainStoreFailure, notAProject } from './read/failures.ts';
import { offerInterruptedJobs } from './unfinished-jobs.ts';

/** Checking every page of a larger file would hold up opening it; damage there is reported when it is met. */
const LARGEST_FULLY_CHECKED = 32 * 2 ** 20;
const FOLD_RETRY_MILLISECONDS = 200;

export class NewerProject extends Refusal {
  constructor(path: string) {
    super(`${path} was saved by a newer version of EpiDesk. Update EpiDesk to open it.`);
  }
}

function checkProject(database: Database, path: string): void {
  if (database.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw notAProject(path);
  if (formatOf(database) > MIGRATIONS.length) throw new NewerProject(path);
  checkSchema(database);
  const small = statSync(path).size <= LARGEST_FULLY_CHECKED;
  if (small && database.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged(path);
  if (formatOf(database) === MIGRATIONS.length) checkContents(database);
}

function connect(path: string, prepare: (database: Database) => void): Database {
  let database: Database | undefined;
  try {
    database = new Sqlite(path);
    // A project may come from anyone, so its schema is not allowed to call functions with side effects.
    database.pragma('trusted_schema = OFF');
    database.pragma('foreign_keys = ON');
    prepare(database);
    return database;
  } catch (error) {
    database?.close();
    throw explainStoreFailure(error, path);
  }
}

/** Tells one file from another that has taken its name. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}/${ino}`;
  } catch {
    return undefined;
  }
}

/** An open project file. */
export class Store {
  readonly database: Database;
  readonly #identity: string | undefined;
  #unlock: (() => void) | undefined;
  #foldTimer: NodeJS.Timeout | undefined;

  /** Writes an empty project at a path where there is no file. */
  static create(path: string): void {
    connect(path, (database) => {
      database.pragma('page_size = 16384');
      migrate(database);
      database.pragma('journal_mode = WAL');
    }).close();
  }

  /** Makes way for a new project file: a log left by an old one must not be replayed into it. */
  static clearWay(path: string): void {
    if (existsSync(path)) lockProject(path)();
    for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
  }

  /** A project opened only for reading may be open elsewhere too. */
  constructor(givenPath: string, { readOnly = false } = {}) {
    const path = resolve(givenPath);
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file)
      throw new Refusal(`There is no project at ${path}. Check the name, or import data to create it.`);
    if (!file.isFile()) throw notAProject(path);
    this.#identity = identityOf(path);
    try {
      this.database = connect(path, (database) => {
        checkProject(database, path);
        if (readOnly && formatOf(database) === MIGRATIONS.length)
          return void database.pragma('query_only = ON');
        this.#unlock = lockProject(path);
        database.pragma('journal_mode = WAL');
        // Each commit reaches the disk before it is confirmed, as power cuts are common where this runs.
        database.pragma('synchronous = FULL');
        // Folding a longer log in one step would hold up the window.
        database.pragma('wal_autocheckpoint = 256');
        migrate(database);
        clearUnpublished(database);
        offerInterruptedJobs(database);
      });
    } catch (error) {
      this.#unlock?.();
      throw error;
    }
  }

  get path(): string {
    return this.database.name;
  }

  get writable(): boolean {
    return this.#unlock !== undefined;
  }

  /** The system lets a program go on writing to a deleted file, where the work would be lost without a word. */
  refuseIfGone(): void {
    if (identityOf(this.path) === this.#identity) return;
    throw new Refusal(
      `${this.path} was moved, replaced or deleted, or its disk was unplugged. Close the project and open it where it is now. If it is gone, first use Save a copy.`,
    );
  }

  /** Folds the write-ahead log into the file, so that a plain copy of it is whole. Waits for no reader, but tries again. */
  fold(): void {
    clearTimeout(this.#foldTimer);
    if (!this.#unlock) return;
    try {
      const [{ log, checkpointed }] = this.database.pragma('wal_checkpoint(PASSIVE)') as Record<
        string,
        number
      >[];
      if (checkpointed < log)
        this.#foldTimer = setTimeout(() => this.fold(), FOLD_RETRY_MILLISECONDS).unref();
    } catch (error) {
      // On a full disk the change is safe in the log all the same, and must not be reported as failed.
      if (!(error instanceof Sqlite.SqliteError)) throw error;
    }
  }

  /** Copies page by page, giving way to other work in between. */
  async copyTo(path: string): Promise<void> {
    await this.database.backup(path);
  }

  close(): void {
    clearTimeout(this.#foldTimer);
    this.database.close();
    this.#unlock?.();
    this.#unlock = undefined;
  }
}
