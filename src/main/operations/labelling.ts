import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { ownDecisions } from '../../domain/labelling.ts';
import { CHANGES, type LabelDecision } from '../../domain/labels.ts';
import { Refusal } from '../../domain/refusal.ts';
import { labelFinder } from '../../domain/scheme.ts';
import { momentAfter } from '../../domain/teams.ts';
import { counted, listed } from '../../domain/words.ts';
import { BYTE_ORDER_MARK } from '../../formats/exports/csv.ts';
import { writeOutputs } from '../../formats/output-file.ts';
import { appendDecisions } from '../store/labels.ts';
import { readCollectionOf, readDocuments } from '../store/read/documents.ts';
import { readDecisions, readScheme } from '../store/read/labels.ts';
import { Queue } from './labelling-queue.ts';
import { exportPath, id, operation, replace } from './operation.ts';
import type { Session } from './session.ts';

const collection = z.string().max(1000).optional();
const annotator = z.string().trim().normalize().min(1, 'give a name').max(200);

function record(session: Session, collectionId: number, made: Omit<LabelDecision, 'key' | 'madeAt'>): void {
  const { database } = session.store;
  const { documentId, annotator } = made;
  // A person's latest decision holds, so this one must be later even if the clock was put back.
  const earlier = readDecisions(database, collectionId, { documentId, annotator });
  appendDecisions(database, [{ ...made, key: randomUUID(), madeAt: momentAfter(earlier.at(-1)?.madeAt) }]);
  Queue.of(session, collectionId, annotator).noteDecision();
  session.changed();
}

/** The labels under the scheme's own names, each once. */
export function labelsInScheme(
  session: Session,
  collection: string | undefined,
  given: LabelDecision['labels'],
): LabelDecision['labels'] {
  const { id, name: title } = session.collection(collection);
  const scheme = readScheme(session.store.database, id);
  const find = labelFinder(scheme);
  const labels = given.map(({ name, change }) => {
    const found = find(name);
    if (found) return { name: found, ...(change && { change }) };
    const names = scheme.map((label) => `"${label.name}"`);
    throw new Refusal(`${title} has no label "${name}". Choose from ${listed(names, 50)}.`);
  });
  const distinct = new Map(labels.map((label) => [label.name, label]));
  return [...distinct.values()];
}

export const labellingOperations = {
  /** `fresh` waits until every decision so far has been learnt from. */
  'labelling.next': operation(
    {
      collection,
      annotator: annotator.optional(),
      count: z.int().min(1).max(1000).default(1),
      fresh: z.boolean().default(false),
    },
    async ({ collection, annotator = '', count, fresh }, session) => {
      const queued = await Queue.of(session, session.collection(collection).id, annotator).next(count, fresh);
      const ids = queued.map(({ documentId }) => documentId);
      return readDocuments(session.store.database, ids).map((document, at) => ({
        ...document,
        ...queued[at],
      }));
    },
  ),

  'labelling.find': operation({ collection, givenId: z.string().max(10_000) }, async (input, session) => {
    const { id: collectionId, name } = session.collection(input.collection);
    const { givenId } = input;
    const ids = await session.jobs.pool.run('labelling.find', {
      project: session.store.path,
      collectionId,
      givenId,
    });
    if (ids.length === 1) return ids[0];
    throw new Refusal(
      `${name} has ${counted(ids.length, 'document')} with the id "${givenId}". ${ids.length > 1 ? 'Find the one you mean in the window.' : 'Give the id as it was imported.'}`,
    );
  }),

  'labelling.decide': operation(
    {
      collection,
      annotator,
      documentId: id,
      outcome: z.enum(['labelled', 'skipped']),
      labels: z
        .array(z.strictObject({ name: z.string().max(1000), change: z.enum(CHANGES).optional() }))
        .max(1000),
      note: z.string().max(2000).default(''),
    },
    ({ collection, ...decision }, session) => {
      const { database } = session.store;
      const { id: collectionId, name: title } = session.collection(collection);
      if (readCollectionOf(database, decision.documentId) !== collectionId)
        throw new Refusal(`That document is not in ${title}. Choose its own collection.`);
      if (decision.outcome === 'skipped' && decision.labels.length > 0)
        throw new Refusal('A skipped article takes no labels. Either skip it or label it.');
      record(session, collectionId, {
        ...decision,
        labels: labelsInScheme(session, collection, decision.labels),
      });
    },
  ),

  /** Withdraws the person's latest standing decision, and returns it. */
  'labelling.undo': operation({ collection, annotator }, ({ collection, annotator }, session) => {
    const collectionId = session.collection(collection).id;
    const [latest] = ownDecisions(readDecisions(session.store.database, collectionId, { annotator }));
    if (!latest) throw new Refusal(`${annotator} has no decision to undo.`);
    const { documentId } = latest;
    record(session, collectionId, { documentId, annotator, outcome: 'withdrawn', labels: [], note: '' });
    return latest;
  }),

  'labelling.history': operation(
    { collection, annotator, onlySkipped: z.boolean().default(false), offset: z.int().min(0).default(0) },
    ({ collection, ...input }, session) =>
      session.jobs.pool.run('labelling.history', {
        ...input,
        project: session.store.path,
        collectionId: session.collection(collection).id,
      }),
  ),

  /** Without a path, the text is returned. */
  'labelling.export': operation(
    { collection, path: exportPath.optional(), replace },
    async ({ collection, path, replace }, session) => {
      const text = await session.jobs.pool.run('labelling.decisionsCsv', {
        project: session.store.path,
        collectionId: session.collection(collection).id,
      });
      if (path === undefined) return text;
      await writeOutputs([{ path, replace, content: BYTE_ORDER_MARK + text }]);
      return null;
    },
  ),
};
