import * as z from 'zod';
import { formatDay } from '../../domain/day.ts';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import type { SignalSummary } from '../../domain/project.ts';
import { Refusal } from '../../domain/refusal.ts';
import { isCases, isMeasurement, storedStep } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { FILTERS, INDEX_VIEWS, type IndexInput, type IndexSettings } from '../../domain/synthetic-index.ts';
import { counted } from '../../domain/words.ts';
import { requireMemory } from '../../formats/memory.ts';
import { CORES } from '../jobs/pool.ts';
import { saveRun } from '../store/runs.ts';
import { day, exportPath, id, operation, replace } from './operation.ts';
import type { Session } from './session.ts';
import { readView } from './views.ts';

/** Every part fits the whole area's models again, which fewer values than this do not repay. */
const LEAST_VALUES_IN_PART = 5000;

const span = z.int().min(0).max(365, 'choose a span of at most 365 days');
const destination = { path: exportPath.optional(), replace, forSpreadsheet: z.boolean().default(true) };

const settingsInput = {
  inputs: z
    .array(
      z.strictObject({
        signal: z.string(),
        per: z.string().optional(),
        higherIsBetter: z.boolean().optional(),
      }),
    )
    .min(1, 'choose at least one signal')
    .optional(),
  filter: z.enum(FILTERS).optional(),
  smooth: span.optional(),
  view: z.enum(INDEX_VIEWS).optional(),
  origin: day.optional(),
  seed: z.int().optional(),
};

/** Under the project's own names and each once, so that equal settings are written alike. */
function settleInputs(session: Session, inputs: IndexInput[]): IndexInput[] {
  const settled = new Map<string, IndexInput>();
  for (const given of inputs) {
    const input: IndexInput = { signal: session.signal(given.signal).name };
    if (given.per !== undefined) input.per = session.signal(given.per).name;
    if (input.per === input.signal) {
      throw new Refusal(`${input.signal} over itself is always 1. Choose two different signals for a ratio.`);
    }
    if (given.higherIsBetter) input.higherIsBetter = true;
    settled.set(JSON.stringify([input.signal, input.per]), input);
  }
  return [...settled.values()];
}

function signalsOf(session: Session, inputs: IndexInput[]): SignalSummary[] {
  return inputs.map(({ signal }) => session.signal(signal));
}

async function settle(session: Session, given: Partial<IndexSettings>): Promise<IndexSettings> {
  const { filter = 'moving-average', smooth = 7, view = 'retrospective', seed = DEFAULT_SEED } = given;
  const inputs = settleInputs(
    session,
    given.inputs ?? (await session.jobs.pool.run('index.inputs', { signals: session.summary.signals })),
  );
  if (inputs.length === 0) {
    throw new Refusal('The project has no counts to make an index of. Import a table of counts first.');
  }
  const signals = signalsOf(session, inputs);
  const firstDay = Math.min(...signals.map((signal) => signal.firstDay));
  const { origin = Math.max(...signals.map((signal) => signal.lastDay)) } = given;
  if (origin < firstDay) {
    throw new Refusal(
      `Nothing was known on ${formatDay(origin)}: the first report is for ${formatDay(firstDay)}. Choose a later date.`,
    );
  }
  return { inputs, filter, smooth, view, origin, seed };
}

/** About how many places the index has, and how many values in all. */
function sizeOf(session: Session, { inputs, origin }: IndexSettings) {
  const signals = signalsOf(session, inputs);
  const places = new Set(signals.flatMap(({ placeIds }) => placeIds)).size;
  const days =
    Math.min(origin, Math.max(...signals.map(({ lastDay }) => lastDay))) -
    Math.min(...signals.map(({ firstDay }) => firstDay));
  const periods = days / Math.max(...signals.map((signal) => STEP_DAYS[storedStep(signal)]));
  return { places, values: places * periods };
}

/** Cases if there are any, and otherwise the first of the index's signals that counts new events. */
function spreadSignalOf(session: Session, inputs: IndexInput[]): string | undefined {
  const cases = session.summary.signals.filter(({ name }) => isCases(name));
  const harms = signalsOf(
    session,
    inputs.filter(({ higherIsBetter }) => !higherIsBetter),
  );
  return [...cases, ...harms.filter(({ kind }) => kind !== 'level')].find((signal) => !isMeasurement(signal))
    ?.name;
}

export const indexOperations = {
  'index.defaults': operation({}, (_, session) => settle(session, {})),

  'index.run': operation(settingsInput, async (input, session) => {
    const settings = await settle(session, input);
    const { places, values } = sizeOf(session, settings);
    const parts = Math.min(CORES, Math.ceil(values / LEAST_VALUES_IN_PART) || 1);
    // Each value has its band, listed and packed, and every part holds a few copies of each input.
    requireMemory(
      values * (200 + 50 * parts * settings.inputs.length),
      `An index of ${counted(settings.inputs.length, 'signal')} in ${counted(places, 'place')}`,
      'Choose fewer signals, or merge or leave out places.',
    );
    const { store } = session;
    const signal = spreadSignalOf(session, settings.inputs);
    return session.jobs.run('Computing the index', async (job) => {
      const { dataset, revision } = await job.task('index.load', { project: store.path }, 0);
      job.expect(parts);
      const shares = await Promise.all(
        Array.from({ length: parts }, (_, part) =>
          job.task('index.compute', { dataset, settings, part, parts }),
        ),
      );
      const result = { ...shares[0].result, places: shares.flatMap((share) => share.result.places) };
      const periods = { step: result.step, days: result.days };
      const spread = signal
        ? await job.task('index.spread', { dataset, settings, signal, periods }, 0)
        : null;
      const indexSeries = shares.flatMap(({ series }) => series);
      const run = { method: 'index', settings, revision, result: { result, spread }, indexSeries };
      const runId = await saveRun(store.database, run, job.signal);
      session.changed();
      return { runId };
    });
  }),

  'index.view': operation({ runId: id }, (input, session) => readView(session, 'index.view', input)),

  /** The series of some of the places in a view's result, in the order asked for. */
  'index.places': operation({ runId: id, placeIds: z.array(id).max(100) }, (input, session) =>
    readView(session, 'index.places', input),
  ),

  /** Without a path, the text is returned. */
  'index.export': operation(
    { runId: id, format: z.enum(['csv', 'excel']).default('csv'), ...destination },
    (input, { jobs, store }) =>
      jobs.run('Exporting the index', (job) =>
        job.task('index.exportIndex', { ...input, project: store.path }),
      ),
  ),

  'spread.export': operation(
    { signal: z.string().optional(), smooth: span.default(1), ...destination },
    (input, session) => {
      const request = { ...input, project: session.store.path, signal: session.signal(input.signal).name };
      return session.jobs.run('Computing the Spread Index', (job) => job.task('exports.spread', request));
    },
  ),
};
