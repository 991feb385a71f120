import * as z from 'zod';
import {
  CLASSIFIERS,
  type Classification,
  type ClassifierName,
  type TopicLabelHeatMap,
} from '../../domain/classify.ts';
import type { CollectionSummary } from '../../domain/collection.ts';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import { SPLITS } from '../../domain/label-comparison.ts';
import { Refusal } from '../../domain/refusal.ts';
import { runGraph } from '../jobs/graph.ts';
import type { Job } from '../jobs/job.ts';
import { saveClassification } from '../store/classify.ts';
import { readCollectionOf } from '../store/read/documents.ts';
import { keepComparison, labelState } from './label-runs.ts';
import { exportPath, id, operation, replace } from './operation.ts';
import type { Session } from './session.ts';
import { liveTopics, topicsOf } from './topics-training.ts';

const PAGE_DOCUMENTS = 5000;
const KEPT_FITS = 4;
const name = z.string().optional();

/** Recent fits, so that explaining an article does not train again. */
const fits = new WeakMap<Session, Map<string, unknown>>();

async function remembered<Result>(
  session: Session,
  key: unknown[],
  make: () => Promise<Result>,
): Promise<Result> {
  const kept = fits.get(session) ?? new Map<string, unknown>();
  fits.set(session, kept);
  const text = JSON.stringify(key);
  const result = (kept.get(text) as Result | undefined) ?? (await make());
  kept.delete(text);
  kept.set(text, result);
  if (kept.size > KEPT_FITS) kept.delete(kept.keys().next().value!);
  return result;
}

/** Words alone still classify documents that are too few for topics. */
async function topicsIfPossible(
  ...input: Parameters<typeof topicsOf>
): Promise<{ modelId?: number; notes: string[] }> {
  try {
    return { modelId: await topicsOf(...input), notes: [] };
  } catch (error) {
    if (!(error instanceof Refusal) || liveTopics(input[0])) throw error;
    return { notes: [`Topics were not used. ${error.message}`] };
  }
}

async function survey(session: Session, job: Job, { id: collectionId, revision }: CollectionSummary) {
  const source = { project: session.store.path, collectionId };
  const { digest, ...found } = await job.task('classify.survey', source, 0);
  return {
    ...found,
    fit: (name: ClassifierName, modelId?: number) =>
      remembered(session, [digest, revision, name, modelId], () => {
        job.detail = 'Learning from the labelled documents';
        job.expect(1);
        return job.task('classify.fit', { ...source, name, modelId, seed: DEFAULT_SEED });
      }),
    associations: (modelId: number) =>
      remembered(session, [digest, revision, modelId], () =>
        job.task('classify.associations', { ...source, modelId }),
      ),
  };
}

export const classifyOperations = {
  'classify.run': operation(
    { train: name, on: name, model: z.enum(CLASSIFIERS).default('default') },
    (input, session) => {
      const { model } = input;
      const [train, on] = [session.collection(input.train), session.collection(input.on)];
      const { database, path: project } = session.store;
      return session.jobs.run(`Classifying ${on.name}`, async (job): Promise<Classification> => {
        const examples = await survey(session, job, train);
        const { modelId, notes } =
          model === 'default'
            ? await topicsIfPossible(session, job, [train, on])
            : {
                modelId: model === 'topics' ? await topicsOf(session, job, [train, on]) : undefined,
                notes: [],
              };
        const { packed, labels } = await examples.fit(model, modelId);
        const { ids, mixtures } = await job.task(
          'classify.subjects',
          { project, collectionId: on.id, modelId },
          0,
        );
        const pages = Math.ceil(ids.length / PAGE_DOCUMENTS);
        const result = { model, labels, trainedOn: examples.trainedOn, documents: ids.length, pages, notes };
        const pageLength = (PAGE_DOCUMENTS * (mixtures?.length ?? 0)) / ids.length;
        const nodes = Array.from({ length: pages }, (_, page) => ({ key: String(page), needs: [], page }));
        job.detail = 'Classifying the documents';
        job.expect(pages);
        await saveClassification(database, on.id, result, async (save) => {
          await runGraph(nodes, async ({ page }) => {
            const part = {
              documentIds: ids.slice(page * PAGE_DOCUMENTS, (page + 1) * PAGE_DOCUMENTS),
              mixtures: mixtures?.subarray(page * pageLength, (page + 1) * pageLength),
            };
            save(page, await job.task('classify.predict', { project, packed, ...part }));
          });
        });
        session.changed();
        return result;
      });
    },
  ),

  /** One page of a collection's latest probabilities, as CSV. */
  'classify.table': operation({ on: name, page: z.int().min(0) }, ({ on, page }, session) =>
    session.jobs.pool.run('classify.table', {
      project: session.store.path,
      collectionId: session.collection(on).id,
      page,
    }),
  ),

  'classify.export': operation(
    { on: name, path: exportPath, replace, forSpreadsheet: z.boolean().default(true) },
    ({ on, ...file }, session) => {
      const source = { project: session.store.path, collectionId: session.collection(on).id };
      return session.jobs.run('Exporting the probabilities', (job) =>
        job.task('classify.exportTable', { ...source, ...file }),
      );
    },
  ),

  'classify.heatMap': operation({ train: name }, (input, session) => {
    const train = session.collection(input.train);
    return session.jobs.run('Relating topics to labels', async (job): Promise<TopicLabelHeatMap> => {
      const examples = await survey(session, job, train);
      const modelId = await topicsOf(session, job, [train]);
      const topics = await job.task('classify.topicNames', { project: session.store.path, modelId }, 0);
      return { modelId, topics, ...(await examples.associations(modelId)) };
    });
  }),

  'classify.explain': operation({ train: name, documentId: id }, ({ documentId, ...input }, session) => {
    const train = session.collection(input.train);
    const { database, path: project } = session.store;
    const collectionId = readCollectionOf(database, documentId);
    const on = session.summary.collections.find(({ id }) => id === collectionId);
    if (!on) throw new Refusal(`The project has no document ${documentId}. Choose another.`);
    return session.jobs.run('Explaining the labels', async (job) => {
      const examples = await survey(session, job, train);
      const { modelId } = await topicsIfPossible(session, job, [train, on]);
      const fitted = await examples.fit('default', modelId);
      const weights = modelId === undefined ? undefined : (await examples.associations(modelId)).weights;
      return job.task('classify.explain', {
        project,
        collectionId: on.id,
        documentId,
        modelId,
        weights,
        ...fitted,
      });
    });
  }),

  'classify.compare': operation(
    {
      train: name,
      test: name,
      split: z.enum(SPLITS).default('forward'),
      seeds: z.int().min(1).max(100).default(3),
    },
    ({ split, seeds, ...input }, session) => {
      const train = session.collection(input.train);
      const test = input.test === undefined ? undefined : session.collection(input.test);
      if (test?.id === train.id)
        throw new Refusal(
          'A classifier cannot be tested on its training documents. Choose another test collection, or none, to split this one.',
        );
      const design = {
        project: session.store.path,
        trainId: train.id,
        testId: test?.id,
        split,
        seed: DEFAULT_SEED,
      };
      const settings = { train: train.name, test: test?.name, split, seeds, seed: DEFAULT_SEED };
      const state = labelState(session);
      return session.jobs.run('Comparing classifiers', async (job) => {
        const { until } = await job.task('classifyCompare.plan', design, 0);
        const { modelId, notes } = await topicsIfPossible(
          session,
          job,
          test ? [train, test] : [train],
          until,
        );
        const names = CLASSIFIERS.filter((name) => name !== 'topics' || modelId !== undefined);
        // The paper's classifier has one optimum, whatever the seed.
        const trials = names.flatMap((name) =>
          Array.from({ length: name === 'topics' ? 1 : seeds }, (_, repeat) => ({
            key: `${name}/${repeat}`,
            needs: [],
            name,
            repeat,
          })),
        );
        job.detail = 'Training and testing each classifier';
        job.expect(trials.length);
        const results = await runGraph(trials, ({ name, repeat }) =>
          job.task('classifyCompare.trial', { ...design, name, repeat, modelId }),
        );
        const models = names.map((name) => ({
          name,
          runs: trials
            .filter((trial) => trial.name === name)
            .map(({ key }) => results.get(key) as Float32Array),
        }));
        const comparison = await job.task('classifyCompare.score', { ...design, seeds, models }, 0);
        comparison.notes.push(...notes);
        return keepComparison(session, job, { ...settings, modelId }, state, comparison);
      });
    },
  ),
};
