import * as z from 'zod';
import type { Day } from '../../domain/day.ts';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import { SCORINGS, type InterventionTimeline, type TimelineSettings } from '../../domain/interventions.ts';
import { SPLITS } from '../../domain/label-comparison.ts';
import type { RunRecord } from '../../domain/project.ts';
import { Refusal } from '../../domain/refusal.ts';
import { DEFAULT_TOPICS } from '../../domain/topics.ts';
import { refuseExisting } from '../../formats/output-file.ts';
import type { Job } from '../jobs/job.ts';
import { saveRun } from '../store/runs.ts';
import { day, exportPath, id, operation, path, replace } from './operation.ts';
import type { Session } from './session.ts';
import { ensureReading, ensureTopics } from './topics-training.ts';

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
async function topicsOf(
  session: Session,
  job: Job,
  { news, labelled }: ReturnType<typeof sourcesOf>,
  until?: Day,
) {
  if (!news) return undefined;
  const { modelId } = await ensureTopics(session, job, news, {
    topics: DEFAULT_TOPICS,
    preset: 'default',
    seed: DEFAULT_SEED,
    until,
  });
  if (labelled) await ensureReading(session, job, modelId, labelled);
  return modelId;
}

/** What a timeline depends on. Labels and measures change without raising the project's revision. */
const stateOf = ({ summary }: Session) =>
  JSON.stringify([
    summary.measures,
    summary.collections.map(({ id, revision, labelled }) => [id, revision, labelled]),
  ]);

const latestRun = (session: Session) => session.summary.runs.find(({ method }) => method === METHOD);

function latestSource(session: Session) {
  const run = latestRun(session);
  if (!run) throw new Refusal('There is no timeline yet. Find the interventions first.');
  return { project: session.store.path, runId: run.id };
}

export function isTimelineStale(session: Session, run: RunRecord): boolean {
  return run.stale || (run.settings as { state?: string }).state !== stateOf(session);
}

async function view(session: Session): Promise<InterventionTimeline | null> {
  const run = latestRun(session);
  if (!run) return null;
  const stale = isTimelineStale(session, run);
  return { ...(await session.jobs.pool.run('interventionViews.view', latestSource(session))), stale };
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
      return session.jobs.run('Comparing models of interventions', async (job) => {
        const planned = await job.task('interventions.plan', { ...sources.scope, splitAt }, 0);
        const firstTestWeek = split === 'forward' ? planned : undefined;
        const modelId = await topicsOf(session, job, sources, firstTestWeek && firstTestWeek - 7);
        job.detail = 'Fitting the models';
        job.expect(1);
        return job.task('interventions.compare', {
          ...sources.scope,
          modelId,
          firstTestWeek,
          scoring,
          seed,
          seeds,
          predictions,
        });
      });
    },
  ),

  'interventions.run': operation(settings, (input, session) => {
    const { measures, collections, revision } = session.summary;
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
    const recorded = { ...input, train, state: stateOf(session) };
    return session.jobs.run('Finding interventions', async (job) => {
      const modelId = await topicsOf(session, job, sources);
      job.detail = 'Judging each country and week';
      job.expect(1);
      const result = await job.task('interventions.timeline', { ...sources.scope, modelId });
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
