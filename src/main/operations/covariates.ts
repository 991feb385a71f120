import { cdcWeekOf } from '../../domain/collection.ts';
import { derivedCovariates, lackFor } from '../../domain/covariates.ts';
import type { SignalData } from '../../domain/dataset.ts';
import { formatDay, type Day } from '../../domain/day.ts';
import { DEFAULT_SEED, type ForecastSettings } from '../../domain/forecast.ts';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import type { Job } from '../jobs/job.ts';
import type { Session } from './session.ts';
import { ensureReading, ensureTopics } from './topics-training.ts';

/** Few and broad, as each is an input to models that have only some hundreds of weeks to learn from. */
const TOPICS = 8;

/** By covariate, the signals that stand for it. */
export type DerivedSignals = Map<string, SignalData[]>;

/** Under the project's own names, each once and in one order, so that equal settings are written alike. */
export function settleCovariates(session: Session, target: string, given: string[]): string[] {
  const { summary } = session;
  const derived = derivedCovariates(summary);
  const names = [...summary.signals.map(({ name }) => name), ...derived];
  const chosen = given.map((text) => {
    const name = names.includes(text)
      ? text
      : names.find((one) => one.toLowerCase() === text.trim().toLowerCase());
    if (name !== undefined) return name;
    const choices = listed(
      names.filter((one) => one !== target),
      30,
    );
    throw new Refusal(`The project has no signal named "${text}". Choose covariates from ${choices}.`);
  });
  const lack = derived.map((name) => chosen.includes(name) && lackFor(name, summary)).find(Boolean);
  if (lack) throw new Refusal(lack);
  return names.filter((name) => name !== target && chosen.includes(name));
}

/** The largest collection that had begun by `until`, with topics learnt from no later day. */
async function newsUntil(session: Session, job: Job, until: Day) {
  const collection = session.summary.collections
    .filter(({ firstDay }) => firstDay !== null && firstDay <= until)
    .sort((one, other) => other.documents - one.documents)
    .at(0);
  if (!collection) return undefined;
  const settings = { topics: TOPICS, preset: 'default', seed: DEFAULT_SEED, until } as const;
  const { modelId } = await ensureTopics(session, job, collection, settings);
  return { collectionId: collection.id, modelId };
}

/** Works out the derived covariates that the settings name. Their models learn from nothing after the first origin. */
export async function deriveCovariates(
  session: Session,
  job: Job,
  settings: ForecastSettings,
  origins: Day[],
): Promise<DerivedSignals> {
  const wanted = derivedCovariates(session.summary).filter((name) => settings.covariates?.includes(name));
  const until = cdcWeekOf(origins[0] - 6);
  const request = { project: session.store.path, until, lastOrigin: origins.at(-1)! };
  const news = wanted.some((name) => name !== 'index') ? await newsUntil(session, job, until) : undefined;
  const derived: DerivedSignals = new Map();
  if (wanted.includes('index')) {
    job.detail = 'Computing the index as it was known';
    derived.set('index', await job.task('covariates.index', { ...request, seed: settings.seed }, 0));
  }
  if (wanted.includes('topics')) {
    if (!news) {
      const start = Math.min(...session.summary.collections.map(({ firstDay }) => firstDay ?? Infinity));
      throw new Refusal(
        `Topics are learnt from the news up to ${formatDay(until)}, but the news begins on ${formatDay(start)}. Start some weeks after that, or leave topics out.`,
      );
    }
    derived.set('topics', await job.task('covariates.topics', { ...request, news }, 0));
  }
  if (wanted.includes('interventions')) {
    const { measures, collections } = session.summary;
    const train = measures
      ? undefined
      : collections.toSorted((one, other) => other.labelled - one.labelled)[0];
    if (news && train) await ensureReading(session, job, news.modelId, train);
    job.detail = 'Predicting interventions';
    const input = { ...request, news, trainId: train?.id };
    derived.set('interventions', await job.task('covariates.interventions', input, 0));
  }
  return derived;
}
