import * as z from 'zod';
import type { Label } from '../../domain/labels.ts';
import { checkScheme, SCHEME_LIMITS } from '../../domain/scheme.ts';
import { BYTE_ORDER_MARK } from '../../formats/exports/csv.ts';
import { writeOutputs } from '../../formats/output-file.ts';
import { writeScheme } from '../store/labels.ts';
import { readScheme, readUsedLabels } from '../store/read/labels.ts';
import { exportPath, operation, parseInput, path, replace } from './operation.ts';
import type { Session } from './session.ts';

const collection = z.string().max(1000).optional();
const name = z.string().trim().min(1, 'a label needs a name').max(SCHEME_LIMITS.nameLength);
const label = z.strictObject({
  name,
  definition: z.string().trim().max(5000).default(''),
  mappings: z.array(name).max(1000).default([]),
});
const labels = z.array(label).min(1, 'a scheme needs a label').max(SCHEME_LIMITS.labels);

/** Decisions stay as they were made: a label is renamed or merged by listing its old name among the mappings. */
function setScheme(session: Session, collection: string | undefined, scheme: Label[]): Label[] {
  const { database } = session.store;
  const { id } = session.collection(collection);
  checkScheme(scheme, readUsedLabels(database, id));
  writeScheme(database, id, scheme);
  session.changed();
  return scheme;
}

function schemeCsv(session: Session, collection: string | undefined): Promise<string> {
  const labels = readScheme(session.store.database, session.collection(collection).id);
  return session.jobs.pool.run('scheme.csv', { labels });
}

export const labelOperations = {
  'labels.scheme': operation({ collection }, (input, session) =>
    readScheme(session.store.database, session.collection(input.collection).id),
  ),

  'labels.schemeCsv': operation({ collection }, (input, session) => schemeCsv(session, input.collection)),

  'labels.exportScheme': operation(
    { collection, path: exportPath, replace },
    async ({ collection, ...file }, session) =>
      writeOutputs([{ ...file, content: BYTE_ORDER_MARK + (await schemeCsv(session, collection)) }]),
  ),

  'labels.setScheme': operation({ collection, labels }, (input, session) =>
    setScheme(session, input.collection, input.labels),
  ),

  'labels.importScheme': operation({ collection, path }, async ({ collection, path }, session) =>
    setScheme(session, collection, parseInput(labels, await session.jobs.pool.run('scheme.read', { path }))),
  ),
};
