import * as z from 'zod';
import { COVARIATE_MODELS, type CovariateCheck } from '../../domain/covariates.ts';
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
import { settleCovariates, type DerivedSignals } from './covariates.ts';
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
  if (input.covariates) settings.covariates = settleCovariates(session, signal.name, input.covariates);
  if (input.neighbours === false) settings.neighbours = false;
  return { signal, settings };
}

/** Splits the wanted forecasts into stages and runs them on every core, all from one state of the data. */
export async function computeForecasts(
  job: Job,
  store: Store,
  chosen: ForecastSettings,
  wanted: { model: string; origin: Day }[],
  derivedSignals: DerivedSignals,
): Promise<{ forecasts: Forecast[]; dataset: Dataset; revision: number }> {
  // Models see a derived covariate as the signals that stand for it.
  const derived = chosen.covariates?.flatMap((name) => derivedSignals.get(name) ?? []) ?? [];
  const covariates = chosen.covariates
    ?.filter((name) => !derivedSignals.has(name))
    .concat(derived.map(({ signal }) => signal.name));
  const settings = { ...chosen, covariates };
  const request = { project: store.path, settings, wanted, derived };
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

/** Forecasts the same origins again without each named covariate in turn, with the models that can use one. */
export async function checkCovariates(
  job: Job,
  store: Store,
  settings: ForecastSettings,
  all: Forecast[],
  derived: DerivedSignals,
): Promise<CovariateCheck[]> {
  const forecasts = all.filter(({ model }) => COVARIATE_MODELS.includes(model));
  const wanted = forecasts.map(({ model, origin }) => ({ model, origin }));
  const named = wanted.length > 0 ? (settings.covariates ?? []) : [];
  const checks: CovariateCheck[] = [];
  for (const covariate of named) {
    const fewer = { ...settings, covariates: named.filter((name) => name !== covariate) };
    const { forecasts: without, dataset } = await computeForecasts(job, store, fewer, wanted, derived);
    checks.push(
      ...(await job.task('covariates.check', { dataset, settings, covariate, forecasts, without }, 0)),
    );
  }
  return checks;
}
