export const TOPICS_SCHEMA = `
  -- Published with its first weights. An imported model has no collection, but its file's digest.
  CREATE TABLE topic_models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    published INTEGER NOT NULL DEFAULT 0,
    collection_id INTEGER REFERENCES collections ON DELETE CASCADE,
    file_digest TEXT,
    origin TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    progress REAL NOT NULL DEFAULT 0,
    measures TEXT,
    history TEXT,
    words TEXT
  ) STRICT;

  -- Large arrays with a header: a model's weights, its checkpoint, or its reading of a collection. Only the latest is kept.
  CREATE TABLE topic_bundles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    published INTEGER NOT NULL DEFAULT 0,
    model_id INTEGER NOT NULL REFERENCES topic_models ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('weights', 'checkpoint', 'reading')),
    collection_id INTEGER REFERENCES collections ON DELETE CASCADE,
    header TEXT NOT NULL
  ) STRICT;

  CREATE TABLE topic_chunks (
    bundle_id INTEGER NOT NULL REFERENCES topic_bundles ON DELETE CASCADE,
    name TEXT NOT NULL,
    start INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (bundle_id, name, start)
  ) STRICT;

  -- Appended, never changed: the latest row for a topic holds.
  CREATE TABLE topic_labels (
    id INTEGER PRIMARY KEY,
    model_id INTEGER NOT NULL REFERENCES topic_models ON DELETE CASCADE,
    topic INTEGER NOT NULL,
    name TEXT NOT NULL,
    theme TEXT NOT NULL,
    noise INTEGER NOT NULL,
    made_by TEXT NOT NULL,
    made_at TEXT NOT NULL
  ) STRICT;

  CREATE TABLE topic_sweeps (
    collection_id INTEGER PRIMARY KEY REFERENCES collections ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    app_version TEXT NOT NULL,
    result TEXT NOT NULL
  ) STRICT;
`;
