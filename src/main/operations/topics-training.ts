import { randomUUID } from 'node:crypto';
import { BroadcastChannel } from 'node:worker_threads';
import type { CollectionSummary } from '../../domain/collection.ts';
import type { Corpus } from '../../domain/corpus.ts';
import { sharedInt32 } from '../../domain/dataset.ts';
import type { Day } from '../../domain/day.ts';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import { Cancelled, Refusal } from '../../domain/refusal.ts';
import { TRAINING_FLAGS, type TopicSnapshot, type TrainingMessage } from '../../domain/topic-records.ts';
import { BACKEND_TITLES, type LiveTopics, type TopicModelRecord } from '../../domain/topic-views.ts';
import { DEFAULT_TOPICS, type TopicSettings } from '../../domain/topics.ts';
import { APP_VERSION } from '../../domain/version.ts';
import type { Job } from '../jobs/job.ts';
import { findReading, missingModel, readFindings } from '../store/read/topics.ts';
import { saveBundle } from '../store/topic-bundles.ts';
import { saveMeasures, saveSnapshot, withNewModel } from '../store/topics.ts';
import type { Session } from './session.ts';

/** How long a cancelled training may take to hand over a checkpoint. Then its thread is ended, and the last saved one holds. */
const GRACE_MILLISECONDS = 700;

interface Training {
  live: LiveTopics;
  flags: Int32Array;
}

/** The training under way in each session, and the readings, by model and collection. */
const trainings = new WeakMap<Session, Training>();
const readings = new WeakMap<Session, Map<string, Promise<void>>>();

export function liveTopics(session: Session): LiveTopics | null {
  return trainings.get(session)?.live ?? null;
}

export function stopTraining(session: Session): void {
  const training = trainings.get(session);
  if (training) Atomics.store(training.flags, TRAINING_FLAGS.stop, 1);
}

export function topicModel(session: Session, modelId: number): TopicModelRecord {
  const model = session.summary.topicModels.find(({ id }) => id === modelId);
  if (!model) throw missingModel(modelId);
  return model;
}

function refuseWhileTraining(session: Session, modelId: number): void {
  if (liveTopics(session)?.modelId === modelId)
    throw new Refusal(`Topic model ${modelId} is still training. Wait for it, or stop it first.`);
}

/** Resolves when nothing is using the model's weights, so that they may change. */
export async function whenIdle(session: Session, modelId: number): Promise<void> {
  refuseWhileTraining(session, modelId);
  const running = [...(readings.get(session) ?? [])].filter(([key]) => key.startsWith(`${modelId}/`));
  await Promise.allSettled(running.map(([, reading]) => reading));
}

async function readCollection(
  session: Session,
  job: Job,
  model: TopicModelRecord,
  collection: CollectionSummary,
) {
  const { database, path } = session.store;
  const key = { modelId: model.id, collectionId: collection.id };
  const unmeasured =
    model.collectionId === collection.id && !model.stale && !readFindings(database, model.id).measures;
  job.detail = `Finding the topics of each document in ${collection.name}`;
  job.expect(1);
  const measure = unmeasured ? model.settings : undefined;
  const { reading, measures } = await job.task('topicTraining.read', { ...key, project: path, measure });
  if (measures) saveMeasures(database, model.id, measures);
  await saveBundle(database, { ...key, kind: 'reading' }, reading, { signal: job.signal });
  session.changed();
}

/** Stores the model's mixtures, typical articles and courses for the collection as it is now, unless they are there. */
export async function ensureReading(
  session: Session,
  job: Job,
  modelId: number,
  collection: CollectionSummary,
) {
  const running = readings.get(session) ?? new Map<string, Promise<void>>();
  readings.set(session, running);
  const key = `${modelId}/${collection.id}`;
  await running.get(key);
  refuseWhileTraining(session, modelId);
  if (findReading(session.store.database, modelId, collection.id)?.header.revision === collection.revision)
    return;
  // Several views that waited together share one reading.
  if (!running.has(key)) {
    const reading = readCollection(session, job, topicModel(session, modelId), collection);
    running.set(
      key,
      reading.finally(() => running.delete(key)),
    );
  }
  await running.get(key);
}

/** Runs the training thread and saves what it sends. A cancelled one is first asked to stop, so that little work is lost. */
async function runTrainer(
  session: Session,
  job: Job,
  { live, flags }: Training,
  modelId: number,
  input: { corpus: Corpus; settings: TopicSettings; embeddingsPath?: string; resumeId?: number },
): Promise<void> {
  const { database, path } = session.store;
  const stop = () => Atomics.store(flags, TRAINING_FLAGS.stop, 1);
  const save = async (snapshot: TopicSnapshot) => {
    await saveSnapshot(database, modelId, snapshot);
    session.changed();
    Atomics.store(flags, TRAINING_FLAGS.saving, 0);
  };
  let saving = Promise.resolve();
  const name = randomUUID();
  const channel = new BroadcastChannel(name);
  channel.onmessage = (event) => {
    const message = (event as { data: TrainingMessage }).data;
    if ('preview' in message) {
      const { progress, words, history } = message.preview;
      Object.assign(live, { progress, topics: words, history });
    } else {
      saving = save(message.snapshot);
      saving.catch(stop);
    }
  };
  const patience = new AbortController();
  const onCancel = () => {
    stop();
    setTimeout(() => patience.abort(job.signal.reason), GRACE_MILLISECONDS).unref();
  };
  job.signal.throwIfAborted();
  job.signal.addEventListener('abort', onCancel);
  live.modelId = modelId;
  const task = { ...input, project: path, channel: name, flags };
  const last = await job.task('topicTraining.train', task, 1, patience.signal).finally(() => {
    job.signal.removeEventListener('abort', onCancel);
    channel.close();
    return saving;
  });
  await save(last);
}

async function train(
  session: Session,
  job: Job,
  collection: CollectionSummary,
  settings: TopicSettings,
  start: { resumeId?: number; embeddingsPath?: string; embeddings?: TopicModelRecord['embeddings'] },
): Promise<number> {
  const { resumeId, embeddingsPath, embeddings = null } = start;
  const { database, path } = session.store;
  if (resumeId) await whenIdle(session, resumeId);
  if (trainings.has(session))
    throw new Refusal('Topics are already being trained. Wait for that, or stop it first.');
  const live: LiveTopics = {
    jobId: job.status().id,
    modelId: resumeId ?? null,
    backend: null,
    progress: 0,
    topics: [],
    history: [],
  };
  const training = { live, flags: sharedInt32(2) };
  trainings.set(session, training);
  try {
    job.detail = 'Loading the documents';
    const source = { project: path, collectionId: collection.id, settings };
    const { corpus, revision, backend } = await job.task('topicTraining.prepare', source, 0);
    live.backend = backend;
    job.detail = `Training with ${BACKEND_TITLES[backend]}`;
    job.expect(1);
    const run = (modelId: number) =>
      runTrainer(session, job, training, modelId, { corpus, settings, embeddingsPath, resumeId });
    if (resumeId) {
      if (revision !== topicModel(session, resumeId).revision) throw changedSince(collection.name);
      await run(resumeId);
      return resumeId;
    }
    const origin = {
      collection: collection.name,
      revision,
      documents: corpus.documentIds.length,
      settings,
      embeddings,
      appVersion: APP_VERSION,
      backend,
      createdAt: new Date().toISOString(),
    };
    return await withNewModel(database, { origin, collectionId: collection.id }, run);
  } catch (error) {
    const isKept = session.summary.topicModels.some(({ id }) => id === live.modelId);
    throw isKept ? withKeptModel(error, live.modelId!) : error;
  } finally {
    trainings.delete(session);
  }
}

function changedSince(collection: string): Refusal {
  return new Refusal(
    `${collection} has changed since this training began. Use the model as it stands, or train a new one.`,
  );
}

function withKeptModel(error: unknown, modelId: number): unknown {
  if (error instanceof Cancelled)
    error.message = `Stopped. Topic model ${modelId} is kept as it stands: train again to go on from there.`;
  return error;
}

async function conclude(session: Session, job: Job, modelId: number, collection: CollectionSummary) {
  try {
    job.signal.throwIfAborted();
    await ensureReading(session, job, modelId, collection);
  } catch (error) {
    throw withKeptModel(error, modelId);
  }
  return { modelId, finished: topicModel(session, modelId).finished };
}

/**
 * A model of the collection as it is now, with its mixtures stored. One with the same settings is reused, or resumed if it
 * was interrupted. It is unfinished only if the user stopped it.
 */
export async function ensureTopics(
  session: Session,
  job: Job,
  collection: CollectionSummary,
  settings: TopicSettings,
  embeddingsPath?: string,
): Promise<{ modelId: number; finished: boolean }> {
  const embeddings = embeddingsPath
    ? await job.task('topicTraining.identifyEmbeddings', { path: embeddingsPath }, 0)
    : null;
  const same = session.summary.topicModels.find(
    (model) =>
      model.collectionId === collection.id &&
      !model.stale &&
      model.appVersion === APP_VERSION &&
      model.embeddings?.digest === embeddings?.digest &&
      (['topics', 'preset', 'seed', 'until'] as const).every((key) => model.settings[key] === settings[key]),
  );
  const modelId = same?.finished
    ? same.id
    : await train(session, job, collection, settings, { resumeId: same?.id, embeddings, embeddingsPath });
  return conclude(session, job, modelId, collection);
}

export async function resumeTopics(session: Session, job: Job, model: TopicModelRecord) {
  const collection = session.summary.collections.find(({ id }) => id === model.collectionId);
  if (!collection) throw new Refusal('An imported model cannot be trained further. Use it as it stands.');
  if (!model.finished) {
    if (model.stale) throw changedSince(collection.name);
    if (model.appVersion !== APP_VERSION)
      throw new Refusal(
        `EpiDesk ${model.appVersion} began this training. Use the model as it stands, or train a new one.`,
      );
    await train(session, job, collection, model.settings, { resumeId: model.id });
  }
  return conclude(session, job, model.id, collection);
}

/** The latest finished model of the first collection, or else a new one, which has read all the collections. */
export async function topicsOf(
  session: Session,
  job: Job,
  collections: CollectionSummary[],
  until?: Day,
): Promise<number> {
  const own = session.summary.topicModels.filter(
    (model) => model.collectionId === collections[0].id && model.finished && !model.stale,
  );
  const latest = own.find(({ settings }) => settings.until === until);
  const usual = { topics: DEFAULT_TOPICS, preset: 'default', seed: DEFAULT_SEED } as const;
  const settings = { ...(own.at(0)?.settings ?? usual), until };
  const modelId = latest?.id ?? (await ensureTopics(session, job, collections[0], settings)).modelId;
  for (const collection of collections) await ensureReading(session, job, modelId, collection);
  return modelId;
}
