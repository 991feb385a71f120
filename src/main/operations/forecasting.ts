import * as z from 'zod';
import type { Dataset } from '../../domain/dataset.ts';
import { formatDay, type Day } from '../../domain/day.ts';
import { DEFAULT_SEED, MOST_HORIZONS, type Forecast, type ForecastSettings } from '../../domain/forecast.ts';
import type { SignalSummary } from '../../domain/project.ts';
import { forecastStep } from '../../domain/signal.ts';
import { STEPS } from '../../domain/step.ts';
import { runGraph } from '../jobs/graph.ts';
import type { Job } from '../jobs/job.ts';
import { keepStageResult } from '../store/stage-results.ts';
import type { Store } from '../store/store.ts';
import type { Session } from './session.ts';

/** What forecasts and backtests both take. */
export const settingsInput = {
  signal: z.string().optional(),
  step: z.enum(STEPS).optional(),
  horizons: z.int().min(1).max(MOST_HORIZONS).default(4),
  seed: z.int().default(DEFAULT_SEED),
  covariates: z.array(z.string()).optional(),
  neighbours: z.boolean().optional(),
};

export function settle(
  session: Session,
  input: Partial<ForecastSettings> & { horizons: number; seed: number },
): { signal: SignalSummary; settings: ForecastSettings } {
  const signal = session.signal(input.signal);
  const { step = forecastStep(signal), horizons, seed } = input;
  const settings: ForecastSettings = { signal: signal.name, step, horizons, seed };
  // Defaults are left out, so that equal settings are always written alike and share their kept stages.
  if (input.covariates) {
    const others = session.summary.signals.filter((other) => other !== signal);
    const chosen = input.covariates.map((name) => session.signal(name));
    const used = others.filter((other) => chosen.includes(other));
    if (used.length < others.length) settings.covariates = used.map(({ name }) => name);
  }
  if (input.neighbours === false) settings.neighbours = false;
  return { signal, settings };
}

/** Splits the wanted forecasts into stages and runs them on every core, all from one state of the data. */
export async function computeForecasts(
  job: Job,
  store: Store,
  settings: ForecastSettings,
  wanted: { model: string; origin: Day }[],
): Promise<{ forecasts: Forecast[]; dataset: Dataset; revision: number }> {
  const request = { project: store.path, settings, wanted };
  const { dataset, revision, stages, outputs } = await job.task('forecast.plan', request, 0);
  job.expect(stages.reduce((cost, stage) => cost + stage.cost, 0));
  const results = await runGraph(stages, async (stage, inputs) => {
    if (stage.result !== undefined) return stage.result;
    job.detail = `${stage.title}, as of ${formatDay(stage.origin)}`;
    const result = await job.task('forecast.stage', { dataset, settings, stage, inputs }, stage.cost);
    if (stage.digest) {
      keepStageResult(store.database, stage.digest, result);
      store.fold();
    }
    return result;
  });
  return { forecasts: outputs.map((key) => results.get(key) as Forecast), dataset, revision };
}
