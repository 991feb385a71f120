export const CLASSIFY_SCHEMA = `
  -- A model's probabilities, apart from people's decisions. Only a collection's latest are kept.
  CREATE TABLE classifications (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    published INTEGER NOT NULL DEFAULT 0,
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    result TEXT NOT NULL
  ) STRICT;

  -- The probabilities are [document][label].
  CREATE TABLE classification_pages (
    classification_id INTEGER NOT NULL REFERENCES classifications ON DELETE CASCADE,
    page INTEGER NOT NULL,
    document_ids BLOB NOT NULL,
    probabilities BLOB NOT NULL,
    UNIQUE (classification_id, page)
  ) STRICT;
`;
