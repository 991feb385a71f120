import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import * as z from 'zod';
import { CHANGES } from '../../domain/labels.ts';
import { Refusal } from '../../domain/refusal.ts';
import {
  BATCH_DEFAULTS,
  LARGEST_BATCH,
  momentAfter,
  SETTLER,
  type Batch,
  type MergeReport,
} from '../../domain/teams.ts';
import { counted, listed } from '../../domain/words.ts';
import type { Job } from '../jobs/job.ts';
import { writeDocuments } from '../store/documents.ts';
import { appendDecisions, decisionWriter, writeScheme } from '../store/labels.ts';
import { readDecisions } from '../store/read/labels.ts';
import { readSchemeIssue, readTopicNamings } from '../store/read/teams.ts';
import { appendTopicNamings, markHandedOut, markSchemeIssue } from '../store/teams.ts';
import { addTopicLabels } from '../store/topics.ts';
import { importing } from './import.ts';
import { labelsInScheme } from './labelling.ts';
import { exportPath, id, operation, path, replace } from './operation.ts';
import { createProject } from './project.ts';
import type { Session } from './session.ts';

const name = z.string().trim().normalize().min(1).max(200);
const collection = z.string().max(1000).optional();

function locate(session: Session, name?: string) {
  const { id: collectionId, name: collection } = session.collection(name);
  return { project: session.store.path, collectionId, collection };
}

function collectionNamedIn(batches: Batch[]): string {
  const names = [...new Set(batches.map((batch) => batch.collection))];
  if (names.length === 1) return names[0];
  throw new Refusal(
    `The files are of different collections: ${listed(names)}. Merge one collection's files at a time.`,
  );
}

/** New articles, decisions, the scheme and topic names appear in one commit. */
async function merge(
  session: Session,
  job: Job,
  name: string,
  batches: Batch[],
  files: string[],
): Promise<MergeReport> {
  const { database, path: project } = session.store;
  const collectionId = session.findCollection(name)?.id;
  const { fresh, decisions, scheme, namings, ...strays } = await job.task('teams.planMerge', {
    project,
    collectionId,
    batches,
  });
  if (fresh && session.summary.simulated)
    throw new Refusal('This project holds the simulated sample. Open the batch in a new project.');
  const annotators = [...new Set(batches.flatMap(({ annotator }) => annotator ?? []))];
  let added = 0;
  const publish = (target: number | undefined) => {
    const write = decisionWriter(database, null);
    for (const decision of decisions) added += write(decision);
    appendTopicNamings(database, namings);
    if (!scheme || !target) return;
    writeScheme(database, target, scheme.labels);
    if (scheme.issuedAt) markSchemeIssue(database, target, scheme.issuedAt);
  };
  if (fresh) {
    const summary = `${counted(fresh.added.documents, 'document')} added.`;
    await writeDocuments(database, { name, choices: { kind: 'documents' } }, collectionId, async (write) => {
      for (const block of fresh.blocks) write(block);
      return {
        ...fresh.added,
        fileNames: files.map((file) => basename(file)),
        summary,
        publishWith: publish,
      };
    });
  } else database.transaction(publish)(collectionId);
  session.changed();
  return {
    ...strays,
    collection: session.findCollection(name)?.name ?? name,
    annotators,
    documents: fresh?.added.documents ?? 0,
    decisions: added,
    knownDecisions: decisions.length - added,
    topicNames: namings.length,
  };
}

export const teamOperations = {
  /** `path` is a folder. `overlap` is the percentage of each batch that everyone gets. */
  'teams.handOut': operation(
    {
      collection,
      annotators: z
        .array(name)
        .min(1)
        .max(50)
        .refine(
          (names) => new Set(names.map((each) => each.toLowerCase())).size === names.length,
          'give each person a different name',
        ),
      size: z.int().min(1).max(LARGEST_BATCH).default(BATCH_DEFAULTS.size),
      overlap: z.int().min(0).max(100).default(BATCH_DEFAULTS.overlap),
      path,
    },
    (input, session) => {
      const { database } = session.store;
      const source = locate(session, input.collection);
      const issuedAt = momentAfter(readSchemeIssue(database, source.collectionId));
      return session.jobs.run('Saving the batches', async (job) => {
        const { documentIds, ...batch } = await job.task('teams.handOut', { ...input, ...source, issuedAt });
        markHandedOut(database, documentIds);
        markSchemeIssue(database, source.collectionId, issuedAt);
        session.changed();
        return batch;
      });
    },
  ),

  'teams.sendBack': operation({ collection, path: exportPath, replace }, (input, session) =>
    session.jobs.run('Saving the labels', (job) =>
      job.task('teams.sendBack', { ...input, ...locate(session, input.collection) }),
    ),
  ),

  /** With `create`, a project is made at that path once the files are found sound. */
  'teams.merge': operation(
    { files: z.array(path).min(1).max(200), collection, create: path.optional() },
    ({ files, collection, create }, session) => {
      if (importing.has(session)) throw new Refusal('Another import is under way. Wait for it to finish.');
      importing.add(session);
      const work = async () => {
        const batches = await session.jobs.run('Reading the files', (job) =>
          job.task('teams.readFiles', { files }),
        );
        const name =
          collection && !create
            ? session.collection(collection).name
            : collection || collectionNamedIn(batches);
        if (create) await createProject(session, { path: create });
        return session.jobs.run('Merging the files', (job) => merge(session, job, name, batches, files));
      };
      return work().finally(() => importing.delete(session));
    },
  ),

  'teams.agreement': operation({ collection }, (input, session) =>
    session.jobs.pool.run('teams.agreement', locate(session, input.collection)),
  ),

  'teams.settle': operation(
    {
      collection,
      documentId: id,
      annotator: name,
      labels: z
        .array(z.strictObject({ name: z.string().min(1).max(1000), change: z.enum(CHANGES).optional() }))
        .max(1000),
      note: z.string().max(10_000).default(''),
    },
    ({ collection, ...decision }, session) => {
      const { database } = session.store;
      const last = readDecisions(database, session.collection(collection).id, {
        documentId: decision.documentId,
      }).at(-1);
      if (!last) throw new Refusal('Nobody has labelled this article, so there is nothing to settle.');
      appendDecisions(database, [
        {
          ...decision,
          labels: labelsInScheme(session, collection, decision.labels),
          key: randomUUID(),
          madeAt: momentAfter(last.madeAt),
          outcome: 'settled',
        },
      ]);
      session.changed();
    },
  ),

  /** Keeps the name that `madeBy` last gave the topic. */
  'teams.settleTopic': operation(
    { modelId: id, topic: id, madeBy: z.string().normalize() },
    ({ modelId, topic, madeBy }, session) => {
      const { database } = session.store;
      const chosen = readTopicNamings(database, modelId).findLast(
        (naming) => naming.topic === topic && naming.madeBy === madeBy,
      );
      if (!chosen)
        throw new Refusal(
          `Topic ${topic} has no name ${madeBy ? `signed by ${madeBy}` : 'that is unsigned'}. Choose one that the team's agreement lists.`,
        );
      addTopicLabels(database, modelId, [chosen], SETTLER);
      session.changed();
    },
  ),
};
