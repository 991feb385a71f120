import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { BroadcastChannel } from 'node:worker_threads';
import type { Corpus } from '../domain/corpus.ts';
import type { Progress } from '../domain/job.ts';
import { Refusal } from '../domain/refusal.ts';
import {
  TRAINING_FLAGS,
  type Reading,
  type TopicSnapshot,
  type TrainingMessage,
} from '../domain/topic-records.ts';
import type { TopicSweep } from '../domain/topic-views.ts';
import type { SavedModel, TopicSettings } from '../domain/topics.ts';
import { counted } from '../domain/words.ts';
import { readEmbeddings } from '../formats/embeddings.ts';
import { requireMemory } from '../formats/memory.ts';
import { termOf } from '../methods/text/tokenise.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readCollections } from '../main/store/read/documents.ts';
import { readSavedModel } from '../main/store/read/topics.ts';
import {
  documentLengths,
  topicShares,
  typicalDocuments,
  weeklyShares,
} from '../methods/topic-review/reading.ts';
import { recommendTopics, sampleCorpus } from '../methods/topic-review/sweep.ts';
import {
  estimateBytes,
  inferTopics,
  measureTopics,
  modelWords,
  topicWords,
  Trainer,
} from '../methods/topics/index.ts';
import { loadCorpus } from './corpus.ts';
import { loadTensorflow } from './tensorflow.ts';

const PREVIEW_MILLISECONDS = 500;
const FIRST_SNAPSHOT_MILLISECONDS = 5000;
const SNAPSHOT_MILLISECONDS = 15_000;
/** A large model is saved less often, so that saving stays a small part of the work even on a slow disk. */
const SNAPSHOT_BYTES_PER_MILLISECOND = 2000;

interface Source {
  project: string;
  collectionId: number;
}

function load({ project, collectionId }: Source, options: Parameters<typeof loadCorpus>[2]) {
  return readProject(project, (database) => ({
    collection: readCollections(database).find(({ id }) => id === collectionId)!,
    corpus: loadCorpus(database, collectionId, options),
  }));
}

/** In shared memory an array reaches the main thread without being copied there. */
function shared<Arrays extends object>(arrays: Arrays): Arrays {
  const copies = Object.entries(arrays).map(([name, array]) => {
    const copy = new array.constructor(new SharedArrayBuffer(array.byteLength));
    copy.set(array);
    return [name, copy];
  });
  return Object.fromEntries(copies);
}

export async function identifyEmbeddings({ path }: { path: string }) {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch(() => {
    throw new Refusal(`${path} cannot be read. Check its name, and that it is a file.`);
  });
  return { name: basename(path), digest: hash.digest('hex') };
}

/** Loads the documents, and refuses a model that they or the machine cannot bear. `atOnce` such models fit in memory. */
export async function prepare(input: Source & { settings: TopicSettings; sample?: number }) {
  const { settings, sample = Infinity } = input;
  const { collection, corpus: whole } = load(input, { until: settings.until });
  const corpus = sampleCorpus(whole, sample, settings.seed);
  const documents = corpus.documentIds.length;
  const { backend } = await loadTensorflow();
  const size = { documents, words: corpus.words.length, entries: corpus.wordIds.length };
  // After training, every document's mixture is held twice on its way to the store.
  const needed = estimateBytes(size, settings) + 8 * documents * settings.topics;
  const atOnce = requireMemory(
    needed,
    `${settings.topics} topics on ${counted(documents, 'document')}`,
    'Choose fewer topics, the default preset or a smaller collection.',
  );
  const sampled = corpus !== whole;
  return { corpus, revision: collection.revision, sampled, backend, atOnce };
}

function snapshotOf(trainer: Trainer): TopicSnapshot {
  const share = ({ header, arrays }: SavedModel) => ({ header, arrays: shared(arrays) });
  // This ends the current round, which may be the last, so it comes first.
  const weights = share(trainer.model());
  const { finished, progress, history } = trainer;
  const checkpoint = finished ? null : share(trainer.checkpoint());
  return { weights, checkpoint, finished, progress, history, words: topicWords(weights) };
}

function bytesOf({ weights, checkpoint }: TopicSnapshot): number {
  const arrays = [weights, checkpoint].flatMap((part) => Object.values(part?.arrays ?? {}));
  return arrays.reduce((bytes, array) => bytes + array.byteLength, 0);
}

/** Trains until it is finished or told to stop. Previews and snapshots go out on the named channel meanwhile. */
export async function train(
  input: {
    project: string;
    corpus: Corpus;
    settings: TopicSettings;
    embeddingsPath?: string;
    resumeId?: number;
    channel: string;
    flags: Int32Array;
  },
  report: Progress,
): Promise<TopicSnapshot> {
  const { project, corpus, embeddingsPath, resumeId, flags } = input;
  await loadTensorflow();
  const trainer = new Trainer(
    corpus,
    input.settings,
    resumeId
      ? { checkpoint: readProject(project, (database) => readSavedModel(database, resumeId, 'checkpoint')) }
      : {
          embeddings: embeddingsPath ? await readEmbeddings(embeddingsPath, corpus.words, termOf) : undefined,
        },
  );
  const channel = new BroadcastChannel(input.channel);
  const post = (message: TrainingMessage) => channel.postMessage(message);
  const resumedAt = trainer.progress;
  let previewAt = 0;
  let snapshotAt = performance.now() + FIRST_SNAPSHOT_MILLISECONDS;
  try {
    for (;;) {
      trainer.step();
      if (trainer.finished || Atomics.load(flags, TRAINING_FLAGS.stop)) return snapshotOf(trainer);
      const { progress, history } = trainer;
      report((progress - resumedAt) / (1 - resumedAt));
      if (performance.now() > previewAt && trainer.topicWords().length > 0) {
        post({ preview: { progress, history, words: trainer.topicWords() } });
        previewAt = performance.now() + PREVIEW_MILLISECONDS;
      }
      // Before the first epoch there is little to lose, and asking for the model would hold up the previews.
      const due = history.length > 0 && performance.now() > snapshotAt;
      if (due && !Atomics.exchange(flags, TRAINING_FLAGS.saving, 1)) {
        const snapshot = snapshotOf(trainer);
        post({ snapshot });
        const pause = Math.max(SNAPSHOT_MILLISECONDS, bytesOf(snapshot) / SNAPSHOT_BYTES_PER_MILLISECOND);
        snapshotAt = performance.now() + pause;
      }
    }
  } finally {
    channel.close();
    trainer.dispose();
  }
}

/** One candidate of a sweep. Only its measures are kept. */
export async function candidate(
  { corpus, settings }: { corpus: Corpus; settings: TopicSettings },
  report: Progress,
) {
  await loadTensorflow();
  const trainer = new Trainer(corpus, settings, {});
  try {
    while (!trainer.finished) {
      trainer.step();
      report(trainer.progress);
    }
    return { topics: settings.topics, measures: measureTopics(trainer.model(), corpus) };
  } finally {
    trainer.dispose();
  }
}

export function recommend({ candidates }: Pick<TopicSweep, 'candidates'>) {
  return recommendTopics(candidates);
}

/** The topics of a collection's documents, weeks and places. Given its settings, it also measures the model on what it learnt from. */
export async function read(input: Source & { modelId: number; measure?: TopicSettings }, report: Progress) {
  const { modelId, measure } = input;
  await loadTensorflow();
  const weights = readProject(input.project, (database) => readSavedModel(database, modelId));
  const words = modelWords(weights);
  const { collection, corpus } = load(input, { words });
  const lengths = documentLengths(corpus);
  const unread = lengths.filter((length) => length === 0).length;
  if (unread === lengths.length) {
    throw new Refusal(
      `No document in ${collection.name} has any of this model’s words. Choose a model of documents in the same language, or train one.`,
    );
  }
  const { mixtures, courses } = inferTopics(weights, corpus, report);
  const { placeIds, weeks } = courses;
  const reading: Reading = {
    header: {
      revision: collection.revision,
      documents: lengths.length,
      unread,
      shares: topicShares(mixtures, lengths),
      typical: typicalDocuments(corpus, mixtures, lengths),
      placeIds,
      placeNames: placeIds.map((id) => corpus.placeNames.get(id) ?? 'No place'),
      weeks,
    },
    arrays: shared({
      documentIds: corpus.documentIds,
      lengths,
      mixtures,
      courseShares: courses.shares,
      courseDocuments: courses.documents,
      overall: weeklyShares(corpus, mixtures, lengths, weeks),
    }),
  };
  if (!measure) return { reading };
  const learntFrom =
    measure.until === undefined ? corpus : load(input, { words, until: measure.until }).corpus;
  return { reading, measures: measureTopics(weights, learntFrom) };
}
