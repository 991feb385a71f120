import { basename } from 'node:path';
import * as z from 'zod';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { LabelledTopic } from '../../domain/topic-records.ts';
import { FEWEST_TOPICS, LONGEST_TOPIC_NAME, MOST_TOPICS, SWEPT_TOPICS } from '../../domain/topic-views.ts';
import { DEFAULT_TOPICS, TOPIC_PRESETS } from '../../domain/topics.ts';
import { findImportedModel, findReading, readSweep, readTopicLabels } from '../store/read/topics.ts';
import { addTopicLabels, removeTopicModel, saveSnapshot, withNewModel } from '../store/topics.ts';
import { exportPath, id, operation, path, replace } from './operation.ts';
import type { Session } from './session.ts';
import { sweepTopics } from './topics-sweep.ts';
import {
  ensureReading,
  ensureTopics,
  liveTopics,
  resumeTopics,
  stopTraining,
  topicModel,
  whenIdle,
} from './topics-training.ts';

const range = `choose from ${FEWEST_TOPICS} to ${MOST_TOPICS} topics`;
const topicCount = z.int().min(FEWEST_TOPICS, range).max(MOST_TOPICS, range);
const labelText = z.string().trim().max(LONGEST_TOPIC_NAME).optional();
const collection = z.string().optional();
const training = {
  collection,
  preset: z.enum(TOPIC_PRESETS).default('default'),
  seed: z.int().default(DEFAULT_SEED),
};
/** Who names a topic. Names travel in shared files, so nobody is named unasked. */
const annotator = z.string().trim().normalize().max(200).default('');
const subject = { modelId: id, collection };

interface Subject {
  modelId: number;
  collection?: string;
}

/** The named collection, or else the model's own, or else the only one. */
function impliedCollection(session: Session, { modelId, collection }: Subject) {
  const { collectionId } = topicModel(session, modelId);
  if (collection !== undefined) return session.collection(collection);
  const { collections } = session.summary;
  return collections.length === 1 ? collections[0] : collections.find(({ id }) => id === collectionId);
}

function apply(session: Session, input: Subject) {
  const target = impliedCollection(session, input) ?? session.collection();
  return session.jobs.run(`Finding the topics of ${target.name}`, (job) =>
    ensureReading(session, job, input.modelId, target),
  );
}

/** Where a view finds the model's reading of a collection, which is made first if there never was one. */
async function readingKey(session: Session, input: Subject) {
  const { modelId } = input;
  const { id: collectionId } = impliedCollection(session, input) ?? session.collection();
  if (!findReading(session.store.database, modelId, collectionId)) await apply(session, input);
  return { project: session.store.path, modelId, collectionId };
}

function view(session: Session, input: Subject) {
  const model = topicModel(session, input.modelId);
  const collection = impliedCollection(session, input);
  return session.jobs.pool.run('topicViews.view', { project: session.store.path, model, collection });
}

function checkTopic(session: Session, modelId: number, topic: number): void {
  const { topics } = topicModel(session, modelId).settings;
  if (topic > topics) throw new Refusal(`There is no topic ${topic}. Choose one from 1 to ${topics}.`);
}

function label(session: Session, modelId: number, labels: LabelledTopic[], annotator: string): void {
  addTopicLabels(session.store.database, modelId, labels, annotator);
  session.changed();
}

export const topicOperations = {
  /** `path` is a file of word embeddings. */
  'topics.train': operation(
    { ...training, topics: topicCount.default(DEFAULT_TOPICS), path: path.optional() },
    ({ collection, path, topics, preset, seed }, session) => {
      const source = session.collection(collection);
      return session.jobs.run(`Learning the topics of ${source.name}`, (job) =>
        ensureTopics(session, job, source, { topics, preset, seed }, path),
      );
    },
  ),

  'topics.resume': operation({ modelId: id }, ({ modelId }, session) => {
    const model = topicModel(session, modelId);
    return session.jobs.run(`Learning the topics of ${model.collection}`, (job) =>
      resumeTopics(session, job, model),
    );
  }),

  'topics.stop': operation({}, (_, session) => stopTraining(session)),

  'topics.live': operation({}, (_, session) => liveTopics(session)),

  'topics.sweep': operation(
    { ...training, candidates: z.array(topicCount).min(2).max(20).default(SWEPT_TOPICS) },
    ({ collection, candidates, ...settings }, session) => {
      const source = session.collection(collection);
      return session.jobs.run('Comparing numbers of topics', (job) =>
        sweepTopics(session, job, source.id, candidates, settings),
      );
    },
  ),

  'topics.lastSweep': operation({ collection }, ({ collection }, session) =>
    readSweep(session.store.database, session.collection(collection).id),
  ),

  'topics.list': operation({}, (_, { summary }) => summary.topicModels),

  'topics.view': operation(subject, (input, session) => view(session, input)),

  'topics.typical': operation({ ...subject, topic: id }, async ({ topic, ...input }, session) => {
    checkTopic(session, input.modelId, topic);
    return session.jobs.pool.run('topicViews.typical', { ...(await readingKey(session, input)), topic });
  }),

  'topics.courses': operation(subject, async (input, session) =>
    session.jobs.pool.run('topicViews.courses', await readingKey(session, input)),
  ),

  /** What is left out stays as it was. */
  'topics.name': operation(
    { modelId: id, topic: id, name: labelText, theme: labelText, noise: z.boolean().optional(), annotator },
    (input, session) => {
      const { modelId, topic } = input;
      checkTopic(session, modelId, topic);
      const before = readTopicLabels(session.store.database, modelId).find((other) => other.topic === topic);
      const {
        name = before?.name ?? '',
        theme = before?.theme ?? '',
        noise = before?.noise ?? false,
      } = input;
      label(session, modelId, [{ topic, name, theme, noise }], input.annotator);
    },
  ),

  'topics.acceptOffered': operation({ modelId: id, annotator }, async (input, session) => {
    const { topics } = await view(session, input);
    const labels = topics.flatMap(({ id, offered }) => (offered ? { ...offered, topic: id } : []));
    label(session, input.modelId, labels, input.annotator);
    return labels.length;
  }),

  'topics.apply': operation(subject, (input, session) => apply(session, input)),

  /** CSV for the collection as it is now. Without a path, the text is returned. */
  'topics.table': operation(
    { ...subject, table: z.enum(['mixtures', 'courses']), path: exportPath.optional(), replace },
    async ({ table, path, replace, ...input }, session) => {
      await apply(session, input);
      const key = await readingKey(session, input);
      return session.jobs.run(`Exporting the ${table}`, (job) =>
        job.task('topicFiles.table', { ...key, table, path, replace }),
      );
    },
  ),

  'topics.export': operation({ modelId: id, path: exportPath, replace }, ({ modelId, ...file }, session) => {
    const model = topicModel(session, modelId);
    return session.jobs.run('Exporting the topic model', (job) =>
      job.task('topicFiles.exportModel', { ...file, project: session.store.path, model }),
    );
  }),

  /** The same file twice gives one model. */
  'topics.import': operation({ path }, ({ path }, session) => {
    const { database } = session.store;
    return session.jobs.run('Importing the topic model', async (job) => {
      const { about, weights, words, digest } = await job.task('topicFiles.importModel', { path });
      const { origin, labels, measures, ...state } = about;
      const modelId =
        findImportedModel(database, digest) ??
        (await withNewModel(database, { origin, fileDigest: digest }, (newId) => {
          addTopicLabels(database, newId, labels, basename(path));
          return saveSnapshot(database, newId, { ...state, weights, words, checkpoint: null }, measures);
        }));
      session.changed();
      return { modelId };
    });
  }),

  'topics.remove': operation({ modelId: id }, ({ modelId }, session) =>
    session.jobs.run('Removing the topic model', async () => {
      await whenIdle(session, topicModel(session, modelId).id);
      await removeTopicModel(session.store.database, modelId);
      session.changed();
    }),
  ),
};
