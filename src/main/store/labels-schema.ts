export const LABELS_SCHEMA = `
  CREATE TABLE label_schemes (
    collection_id INTEGER PRIMARY KEY REFERENCES collections ON DELETE CASCADE,
    labels TEXT NOT NULL
  ) STRICT;

  -- People's decisions, never a model's. Appended, never changed. Only labels read from a table have an import.
  CREATE TABLE label_decisions (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    import_id INTEGER REFERENCES imports ON DELETE CASCADE,
    document_id INTEGER NOT NULL,
    annotator TEXT NOT NULL,
    made_at TEXT NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('labelled', 'settled', 'skipped', 'withdrawn')),
    labels TEXT NOT NULL,
    note TEXT NOT NULL,
    UNIQUE (collection_id, key)
  ) STRICT;
  CREATE INDEX label_decisions_by_document ON label_decisions (collection_id, document_id, annotator, made_at, outcome, import_id);
  CREATE VIEW published_decisions AS
    SELECT * FROM label_decisions WHERE import_id IS NULL OR import_id IN published_imports;

  -- That a measure began, changed or ended in a place on a day.
  CREATE TABLE measures (
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    day INTEGER NOT NULL,
    label TEXT NOT NULL,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    PRIMARY KEY (place_id, day, label)
  ) STRICT, WITHOUT ROWID;
`;
