import * as z from 'zod';
import { checkScheme, SCHEME_LIMITS } from '../../domain/scheme.ts';
import { writeScheme } from '../store/labels.ts';
import { readScheme, readUsedLabels } from '../store/read/labels.ts';
import { operation } from './operation.ts';

const collection = z.string().max(1000).optional();
const name = z.string().trim().min(1, 'a label needs a name').max(SCHEME_LIMITS.nameLength);
const label = z.strictObject({
  name,
  definition: z.string().trim().max(5000).default(''),
  mappings: z.array(name).max(1000).default([]),
});

export const labelOperations = {
  'labels.scheme': operation({ collection }, (input, session) =>
    readScheme(session.store.database, session.collection(input.collection).id),
  ),

  /** Decisions stay as they were made: a label is renamed or merged by listing its old name among the mappings. */
  'labels.setScheme': operation(
    { collection, labels: z.array(label).min(1, 'a scheme needs a label').max(SCHEME_LIMITS.labels) },
    ({ collection, labels }, session) => {
      const { database } = session.store;
      const { id } = session.collection(collection);
      checkScheme(labels, readUsedLabels(database, id));
      writeScheme(database, id, labels);
      session.changed();
      return labels;
    },
  ),
};
