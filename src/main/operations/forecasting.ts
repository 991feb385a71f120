import * as z from 'zod';
import type { Dataset } from '../../domain/dataset.ts';
import { formatDay, type Day } from '../../domain/day.ts';
import { DEFAULT_SEED, MOST_HORIZONS, type Forecast, type ForecastSettings } from '../../domain/forecast.ts';
import type { SignalSummary } from '../../domain/project.ts';
import { forecastStep } from '../../domain/signal.ts';
import { STEPS } from '../../domain/step.ts';
import { runGraph } from '../jobs/graph.ts';
import type { Job } from '../jobs/job.ts';
import type { Session } from './session.ts';

/** What forecasts and backtests both take. */
export const settingsInput = {
  signal: z.string().optional(),
  step: z.enum(STEPS).optional(),
  horizons: z.int().min(1).max(MOST_HORIZONS).default(4),
  seed: z.int().default(DEFAULT_SEED),
};

export function settle(
  session: Session,
  input: Partial<ForecastSettings> & { horizons: number; seed: number },
): { signal: SignalSummary; settings: ForecastSettings } {
  const signal = session.signal(input.signal);
  const { horizons, seed } = input;
  return {
    signal,
    settings: { signal: signal.name, step: input.step ?? forecastStep(signal), horizons, seed },
  };
}

/** Splits the wanted forecasts into stages and runs them on every core, all from one state of the data. */
export async function computeForecasts(
  job: Job,
  project: string,
  settings: ForecastSettings,
  wanted: { model: string; origin: Day }[],
): Promise<{ forecasts: Forecast[]; dataset: Dataset; revision: number }> {
  const { dataset, revision, plan } = await job.task('forecast.plan', { project, settings, wanted }, 0);
  job.expect(plan.stages.reduce((cost, stage) => cost + stage.cost, 0));
  const results = await runGraph(plan.stages, (stage, inputs) => {
    job.detail = `${stage.model}, as of ${formatDay(stage.origin)}`;
    return job.task('forecast.stage', { dataset, settings, stage, inputs }, stage.cost);
  });
  return { forecasts: plan.outputs.map((key) => results.get(key) as Forecast), dataset, revision };
}
