import * as z from 'zod';
import type { Day } from '../../domain/day.ts';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import { SCORINGS, type InterventionTimeline, type TimelineSettings } from '../../domain/interventions.ts';
import { SPLITS, UNITS } from '../../domain/label-comparison.ts';
import { Refusal } from '../../domain/refusal.ts';
import { refuseExisting } from '../../formats/output-file.ts';
import { runGraph } from '../jobs/graph.ts';
import type { Job } from '../jobs/job.ts';
import type { TaskResult } from '../jobs/pool.ts';
import { saveRun } from '../store/runs.ts';
import { isLabelRunStale, keepComparison, labelState, lastComparison } from './label-runs.ts';
import { day, exportPath, id, operation, path, replace } from './operation.ts';
import type { Session } from './session.ts';
import { topicsOf } from './topics-training.ts';
import { readView } from './views.ts';

const METHOD = 'interventions';
const settings = {
  on: z.string().optional(),
  train: z.string().optional(),
  countries: z.array(z.string()).min(1).optional(),
  from: day.optional(),
  to: day.optional(),
  seed: z.int().default(DEFAULT_SEED),
};

function sourcesOf(session: Session, { on, train, countries, from, to }: TimelineSettings) {
  const { collections } = session.summary;
  const labelled = train === undefined ? undefined : session.collection(train);
  if (labelled && !collections.find(({ id }) => id === labelled.id)!.labelled)
    throw new Refusal(
      `No document in ${labelled.name} is labelled. Label some, or choose another collection to train on.`,
    );
  const others = collections.filter(({ id }) => id !== labelled?.id);
  const news =
    on === undefined && collections.length === 0
      ? undefined
      : session.collection(on ?? (others.length === 1 ? others[0].name : undefined));
  return {
    news,
    labelled,
    scope: { project: session.store.path, onId: news?.id, trainId: labelled?.id, countries, from, to },
  };
}

/** The news' topics, learnt from no day after `until`, and applied to the labelled documents too. */
function newsTopics(
  session: Session,
  job: Job,
  { news, labelled }: ReturnType<typeof sourcesOf>,
  until?: Day,
) {
  return news && topicsOf(session, job, labelled ? [news, labelled] : [news], until);
}

const latestRun = (session: Session) => session.summary.runs.find(({ method }) => method === METHOD);

function latestSource(session: Session) {
  const run = latestRun(session);
  if (!run) throw new Refusal('There is no timeline yet. Find the interventions first.');
  return { project: session.store.path, runId: run.id };
}

async function view(session: Session): Promise<InterventionTimeline | null> {
  const run = latestRun(session);
  if (!run) return null;
  const stale = isLabelRunStale(session, run);
  return { ...(await readView(session, 'interventionViews.view', { runId: run.id })), stale };
}

export const interventionOperations = {
  'interventions.countries': operation({ path }, (input, session) =>
    session.jobs.pool.run('interventions.countries', input),
  ),

  /** `path` is a file for the default's test predictions. */
  'interventions.compare': operation(
    {
      ...settings,
      split: z.enum(SPLITS).default('forward'),
      splitAt: day.optional(),
      scoring: z.enum(SCORINGS).default('all'),
      seeds: z.int().min(1).max(20).default(3),
      path: exportPath.optional(),
      replace,
    },
    ({ split, splitAt, scoring, seed, seeds, path, replace, ...input }, session) => {
      if (!session.summary.measures)
        throw new Refusal(
          'Models are scored against recorded measures, and the project has none. Import some as interventions.',
        );
      if (split === 'random' && splitAt !== undefined)
        throw new Refusal('A random split has no date. Leave the date out, or choose the forward split.');
      const sources = sourcesOf(session, input);
      const predictions = path === undefined ? undefined : { path, replace };
      if (predictions) refuseExisting(predictions);
      const state = labelState(session);
      return session.jobs.run('Comparing models of interventions', async (job) => {
        const planned = await job.task('interventions.plan', { ...sources.scope, splitAt }, 0);
        const firstTestWeek = split === 'forward' ? planned : undefined;
        const modelId = await newsTopics(session, job, sources, firstTestWeek && firstTestWeek - 7);
        job.detail = 'Fitting the models';
        job.expect(1);
        const comparison = await job.task('interventions.compare', {
          ...sources.scope,
          modelId,
          firstTestWeek,
          scoring,
          seed,
          seeds,
          predictions,
        });
        const recorded = { ...input, on: sources.news?.name, split, splitAt, scoring, seed, seeds, modelId };
        return keepComparison(session, job, recorded, state, comparison);
      });
    },
  ),

  'interventions.lastComparison': operation({ unit: z.enum(UNITS) }, ({ unit }, session) =>
    lastComparison(session, unit),
  ),

  'interventions.run': operation(settings, (input, session) => {
    const { measures, collections } = session.summary;
    const train =
      input.train ??
      (measures
        ? undefined
        : collections.toSorted((one, other) => other.labelled - one.labelled).find(({ labelled }) => labelled)
            ?.name);
    if (!measures && train === undefined)
      throw new Refusal(
        'There is nothing to learn from. Import recorded measures as interventions, or label some documents.',
      );
    const sources = sourcesOf(session, { ...input, train });
    const { revision, state } = labelState(session);
    const recorded = { ...input, train, state };
    return session.jobs.run('Finding interventions', async (job) => {
      const modelId = await newsTopics(session, job, sources);
      job.detail = 'Judging each country and week';
      job.expect(1);
      const { inputs, parts } = await job.task('timeline.plan', { ...sources.scope, modelId }, 0);
      job.expect(parts.length + 1);
      const nodes = parts.map((part, at) => ({ key: String(at), needs: [], part }));
      const results = await runGraph(nodes, ({ part }) => job.task('timeline.predict', { inputs, ...part }));
      const predicted = [...results.values()] as TaskResult<'timeline.predict'>[];
      const result = await job.task('timeline.build', { inputs, predicted });
      const runId = await saveRun(
        session.store.database,
        { method: METHOD, settings: recorded, revision, result },
        job.signal,
      );
      session.changed();
      return { runId };
    });
  }),

  'interventions.view': operation({}, (_, session) => view(session)),

  'interventions.cell': operation({ placeId: id, week: day, label: z.string() }, (input, session) =>
    session.jobs.pool.run('interventionViews.cell', { ...latestSource(session), ...input }),
  ),

  'interventions.export': operation({ path: exportPath, replace }, (input, session) =>
    session.jobs.pool.run('interventionViews.save', { ...latestSource(session), ...input }),
  ),
};
