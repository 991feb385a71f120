import type { Database } from 'better-sqlite3';
import { backUp } from './backup.ts';
import { CLASSIFY_SCHEMA } from './classify-schema.ts';
import { DOCUMENTS_SCHEMA } from './documents-schema.ts';
import { LABELLING_SCHEMA } from './labelling-schema.ts';
import { LABELS_SCHEMA } from './labels-schema.ts';
import { TEAMS_SCHEMA } from './teams-schema.ts';
import { TOPICS_SCHEMA } from './topics-schema.ts';

/** "EpiD", in the file's header. */
export const APPLICATION_ID = 0x45706944;

/**
 * Migration n takes a project from format n to n + 1. A released migration is never edited: add another.
 * Days are integers from 1970-01-01, moments are ISO 8601 text, and arrays are little-endian blobs.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE project (
    revision INTEGER NOT NULL,
    simulated INTEGER NOT NULL
  ) STRICT;
  INSERT INTO project VALUES (0, 0);

  -- Whatever refers to an import or a run is unseen until that is published, and goes with it if it never is.
  CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    published INTEGER NOT NULL DEFAULT 0,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    file_names TEXT NOT NULL,
    choices TEXT NOT NULL,
    headers TEXT,
    summary TEXT NOT NULL,
    imported_at TEXT NOT NULL
  ) STRICT;
  CREATE VIEW published_imports AS SELECT id FROM imports WHERE published;

  CREATE TABLE places (
    id INTEGER PRIMARY KEY,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    name TEXT NOT NULL,
    parent_id INTEGER REFERENCES places ON DELETE SET NULL,
    merged_into INTEGER REFERENCES places ON DELETE SET NULL,
    left_out INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE place_names (
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('alias', 'code')),
    text TEXT NOT NULL,
    UNIQUE (place_id, kind, text)
  ) STRICT;

  CREATE TABLE populations (
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    day INTEGER,
    people REAL NOT NULL
  ) STRICT;

  CREATE TABLE boundaries (
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    geometry TEXT NOT NULL,
    UNIQUE (place_id, import_id)
  ) STRICT;

  -- A row without an import is a user's edit, which outranks those derived from boundaries.
  CREATE TABLE neighbours (
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    neighbour_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    import_id INTEGER REFERENCES imports ON DELETE CASCADE,
    touching INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE signals (
    id INTEGER PRIMARY KEY,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    unit TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('new', 'cumulative', 'level')),
    cadence TEXT NOT NULL
  ) STRICT;

  -- One row holds what one import said of one signal and place, so that a million values load as a few arrays.
  CREATE TABLE observations (
    signal_id INTEGER NOT NULL REFERENCES signals ON DELETE CASCADE,
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    first_report INTEGER NOT NULL,
    last_report INTEGER NOT NULL,
    first_days BLOB NOT NULL,
    last_days BLOB NOT NULL,
    known_days BLOB NOT NULL,
    given_values BLOB NOT NULL
  ) STRICT;
  CREATE INDEX observations_in_order ON observations (signal_id, place_id, import_id, first_report, last_report);

  -- Appended, never changed: the latest row for a subject holds.
  CREATE TABLE corrections (
    id INTEGER PRIMARY KEY,
    signal_id INTEGER NOT NULL REFERENCES signals ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    value REAL,
    made_at TEXT NOT NULL
  ) STRICT;

  -- A value put right by hand, in place of the report that ends on the day and gives that value. Null is unknown.
  CREATE TABLE corrected_values (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    signal_id INTEGER NOT NULL REFERENCES signals ON DELETE CASCADE,
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    day INTEGER NOT NULL,
    given REAL NOT NULL,
    value REAL,
    note TEXT NOT NULL,
    made_at TEXT NOT NULL,
    withdrawn_at TEXT
  ) STRICT;

  -- What an import changed in places and signals that were there before it.
  CREATE TABLE import_edits (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    field TEXT NOT NULL,
    row_id INTEGER NOT NULL,
    earlier ANY,
    later ANY
  ) STRICT;

  ${DOCUMENTS_SCHEMA}
  ${TOPICS_SCHEMA}
  ${CLASSIFY_SCHEMA}
  ${LABELS_SCHEMA}
  ${LABELLING_SCHEMA}
  ${TEAMS_SCHEMA}

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    published INTEGER NOT NULL DEFAULT 0,
    method TEXT NOT NULL,
    settings TEXT NOT NULL,
    seed INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    app_version TEXT NOT NULL,
    created_at TEXT NOT NULL,
    result TEXT NOT NULL
  ) STRICT;

  CREATE TABLE forecasts (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    model TEXT NOT NULL,
    origin INTEGER NOT NULL,
    horizons INTEGER NOT NULL,
    notes TEXT NOT NULL,
    explanation TEXT,
    place_ids BLOB NOT NULL,
    quantiles BLOB NOT NULL,
    whole BLOB,
    UNIQUE (run_id, model, origin)
  ) STRICT;

  CREATE TABLE index_series (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    place_id INTEGER NOT NULL,
    "index" BLOB NOT NULL,
    low BLOB NOT NULL,
    high BLOB NOT NULL,
    UNIQUE (run_id, place_id)
  ) STRICT;

  CREATE TABLE report (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    choices TEXT NOT NULL
  ) STRICT;

  -- Thresholds, serial interval and per-case assumptions. By name, so that they outlast an import that is undone.
  CREATE TABLE decision_settings (
    signal TEXT PRIMARY KEY,
    settings TEXT NOT NULL
  ) STRICT;

  -- A long job has a row while it runs. An import notes the latest one before it, to tell later whether it was published.
  CREATE TABLE unfinished_jobs (
    id INTEGER PRIMARY KEY,
    operation TEXT NOT NULL,
    input TEXT NOT NULL,
    running INTEGER NOT NULL,
    latest_import INTEGER
  ) STRICT;

  -- Costly steps of forecasts, under a digest of all that they depend on. Any row may be dropped.
  CREATE TABLE stage_results (
    digest TEXT NOT NULL UNIQUE,
    result TEXT NOT NULL
  ) STRICT;
  `,
];

export function formatOf(database: Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}

/** All pending migrations happen, or none does. A project is backed up first, and left as it is if that fails. */
export function migrate(database: Database, migrations = MIGRATIONS): void {
  const format = formatOf(database);
  const pending = migrations.slice(format);
  if (pending.length === 0) return;
  if (format > 0 && !database.memory) backUp(database, format);
  database.transaction(() => {
    for (const migration of pending) database.exec(migration);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${migrations.length}`);
  })();
}
