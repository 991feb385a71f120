export const LABELLING_SCHEMA = `
  -- The articles to label next, with a model's suggestions. Any row may be dropped, and none is a decision.
  CREATE TABLE label_queues (
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    annotator TEXT NOT NULL,
    articles TEXT NOT NULL,
    PRIMARY KEY (collection_id, annotator)
  ) STRICT;
`;
