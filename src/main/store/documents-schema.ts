export const DOCUMENTS_SCHEMA = `
  CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    name TEXT NOT NULL,
    language TEXT NOT NULL DEFAULT 'en',
    stop_words TEXT NOT NULL DEFAULT '[]',
    documents INTEGER NOT NULL DEFAULT 0,
    first_day INTEGER,
    last_day INTEGER,
    revision INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  -- One row holds a run of documents as arrays, so that a million are searched or modelled without reading a text.
  -- A collection's dictionary is its blocks' new terms, in order. The largest columns come last, where they cost least.
  CREATE TABLE document_blocks (
    first_id INTEGER PRIMARY KEY,
    last_id INTEGER NOT NULL,
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    days BLOB NOT NULL,
    place_ids BLOB NOT NULL,
    original_ids BLOB NOT NULL,
    new_terms TEXT NOT NULL,
    fingerprints BLOB NOT NULL,
    signatures BLOB NOT NULL,
    term_ids BLOB NOT NULL,
    offsets BLOB NOT NULL,
    sequence BLOB NOT NULL
  ) STRICT;

  -- Documents go with their block. A foreign key would cost an index, or a scan of every text.
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    given_id TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE TRIGGER documents_go_with_block AFTER DELETE ON document_blocks BEGIN
    DELETE FROM documents WHERE id BETWEEN old.first_id AND old.last_id;
  END;
`;
