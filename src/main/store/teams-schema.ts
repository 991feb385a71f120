export const TEAMS_SCHEMA = `
  -- The documents that went out in a batch, so that the next batch takes others.
  CREATE TABLE handed_out (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE
  ) STRICT;

  -- When a collection's scheme last went out in a batch. Only a later one from a file takes its place.
  CREATE TABLE scheme_issues (
    collection_id INTEGER PRIMARY KEY REFERENCES collections ON DELETE CASCADE,
    issued_at TEXT NOT NULL
  ) STRICT;
`;
