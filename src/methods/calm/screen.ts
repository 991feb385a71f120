import { FEATURE_NAMES } from '../features/index.ts';
import { dynamicsOf } from '../forecast/dynamics.ts';
import type { StageContext, StageDefinition } from '../forecast/forecaster.ts';
import { seededRandom } from '../numerics/random.ts';
import { FALSE_DISCOVERY_RATE, relevanceTester } from './relevance.ts';
import { leadOf, sampleMoments, taskAt } from './rows.ts';
import { selectionHorizons } from './schedule.ts';
import { featureColumns, sourcesOf, windowsOf, type WindowFeature } from './sources.ts';
import { upTo } from './table.ts';

export const SCREEN_PARTS = 2;
const MOST_ROWS = 600;
/** With fewer rows or folds, a gain cannot be told from luck, and only the core features are used. */
const LEAST_ROWS = 100;
const LEAST_FOLDS = 3;
/** For each horizon, the values of only this many of the strongest features are passed on. */
export const MOST_CANDIDATES = 1500;

export interface Candidate extends WindowFeature {
  /** One for each selection horizon. */
  pValues: number[];
  values: Float32Array | null;
}

export interface Screened {
  features: number;
  tested: number;
  /** Those that may pass for some horizon. */
  candidates: Candidate[];
}

/** The rows and tasks of a selection, the same in each of its stages. */
export function selectionTasks(context: StageContext) {
  const { history, settings, view } = context;
  const dynamics = dynamicsOf(history);
  const moments = sampleMoments(history, MOST_ROWS, seededRandom(settings.seed, 'selection', view.origin));
  const tasks = selectionHorizons(settings.horizons).map((horizon) => {
    const task = taskAt(dynamics, settings.signal, moments, leadOf(context, horizon));
    return { ...task, usable: task.rows.length >= LEAST_ROWS && task.folds.length >= LEAST_FOLDS };
  });
  return { moments, tasks };
}

function forgetWeakest(candidates: Candidate[], horizons: number): void {
  const limits = upTo(horizons).map(
    (horizon) =>
      Float64Array.from(candidates, ({ pValues }) => pValues[horizon])
        .sort()
        .at(MOST_CANDIDATES) ?? 1,
  );
  for (const candidate of candidates)
    if (candidate.pValues.every((p, horizon) => p > Math.min(limits[horizon], FALSE_DISCOVERY_RATE)))
      candidate.values = null;
}

/** Extracts and tests a share of the features, one window at a time, so that they are never all in memory. */
export const screen: StageDefinition<Screened> = {
  title: 'Extracting and testing features',
  cost: 60,

  fit(context) {
    const screened: Screened = { features: 0, tested: 0, candidates: [] };
    if (context.history.places.length === 0) return screened;
    const { moments, tasks } = selectionTasks(context);
    if (!tasks.some(({ usable }) => usable)) return screened;
    const test = relevanceTester(
      tasks.map(({ rows, target }) => {
        const known = new Float64Array(moments.length).fill(NaN);
        rows.forEach((row, at) => (known[row] = target[at]));
        return known;
      }),
    );
    const sources = sourcesOf(context).filter((_, index) => index % SCREEN_PARTS === context.part);
    sources.forEach((source, done) => {
      featureColumns(windowsOf(context, source, moments), upTo(FEATURE_NAMES.length)).forEach(
        (values, index) => {
          const pValues = test(values);
          screened.features++;
          if (pValues) screened.tested++;
          if (pValues?.some((p) => p <= FALSE_DISCOVERY_RATE))
            screened.candidates.push({ source, index, pValues, values });
        },
      );
      forgetWeakest(screened.candidates, tasks.length);
      context.progress((done + 1) / sources.length);
    });
    return screened;
  },
};
