import * as z from 'zod';
import { writeStopWords } from '../store/documents.ts';
import { readDocuments, readStopWords } from '../store/read/documents.ts';
import { day, id, operation } from './operation.ts';
import { readView } from './views.ts';

const MOST_DOCUMENTS = 200;

/** A name. With one collection, none is needed. */
const collection = z.string().max(1000).optional();

export const documentOperations = {
  'documents.coverage': operation({ collection }, (input, session) =>
    readView(session, 'documents.coverage', { collectionId: session.collection(input.collection).id }),
  ),

  /** An empty query finds every document. */
  'documents.search': operation(
    {
      collection,
      query: z.string().max(1000),
      placeId: id.nullable().optional(),
      week: day.optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(MOST_DOCUMENTS).default(20),
    },
    (input, session) =>
      readView(session, 'documents.search', {
        ...input,
        collectionId: session.collection(input.collection).id,
      }),
  ),

  'documents.read': operation({ ids: z.array(id).max(MOST_DOCUMENTS) }, ({ ids }, session) =>
    readDocuments(session.store.database, ids),
  ),

  'documents.stopWords': operation({ collection }, (input, session) =>
    session.jobs.pool.run(
      'documents.stopWords',
      readStopWords(session.store.database, session.collection(input.collection).id),
    ),
  ),

  /** `words` takes the place of the user's earlier ones. */
  'documents.setStopWords': operation(
    {
      collection,
      words: z.array(z.string().max(1000)).max(20_000),
      language: z.string().max(100).optional(),
    },
    async (input, session) => {
      const { database } = session.store;
      const { id, language } = session.collection(input.collection);
      const chosen = await session.jobs.pool.run('documents.stopWords', {
        words: input.words,
        language: input.language ?? language,
      });
      writeStopWords(database, id, chosen.language, chosen.words);
      session.changed();
      return chosen;
    },
  ),
};
