import { sharedFloat64, type Dataset, type SignalData } from '../domain/dataset.ts';
import type { Day } from '../domain/day.ts';
import { forPlaces, type Forecast, type ForecastSettings, type Stage } from '../domain/forecast.ts';
import type { Progress } from '../domain/job.ts';
import type { BacktestRunSettings, BacktestTrace } from '../domain/views.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readForecasts, readRun } from '../main/store/read/runs.ts';
import { readState } from '../main/store/read/summary.ts';
import { compareForecasts } from '../methods/forecast/compare.ts';
import { planForecasts, runStage } from '../methods/forecast/stages.ts';
import { reuseStages } from './reuse.ts';
import { readForecastView, readObserved } from './views.ts';

export { describeModels as models } from '../methods/forecast/registry.ts';

export function plan(input: {
  project: string;
  settings: ForecastSettings;
  wanted: { model: string; origin: Day }[];
  /** Signals that the project does not store. */
  derived: SignalData[];
}) {
  const { project, settings, wanted } = input;
  return readProject(project, (database) => {
    const dataset = readDataset(database, settings.covariates && [settings.signal, ...settings.covariates]);
    dataset.signals.push(...input.derived);
    const whole = planForecasts(dataset, settings, wanted);
    const stages = reuseStages(database, dataset, settings, whole);
    return { dataset, revision: readState(database).revision, stages, outputs: whole.outputs };
  });
}

export function stage(
  input: { dataset: Dataset; settings: ForecastSettings; stage: Stage; inputs: unknown[] },
  progress: Progress,
): unknown {
  const result = runStage(input.dataset, input.settings, input.stage, input.inputs, progress);
  if (!input.stage.output) return result;
  // All of a backtest's forecasts go on to be scored at once, and copying them would hold up the main process.
  const forecast = result as Forecast;
  const quantiles = sharedFloat64(forecast.quantiles.length);
  quantiles.set(forecast.quantiles);
  return { ...forecast, quantiles };
}

export function compare(input: { dataset: Dataset; settings: ForecastSettings; forecasts: Forecast[] }) {
  return compareForecasts(input.dataset, input.settings, input.forecasts);
}

export function view({ project, runId }: { project: string; runId: number }) {
  return readForecastView(project, runId);
}

export function trace(input: {
  project: string;
  runId: number;
  model: string;
  placeId: number;
}): BacktestTrace {
  const { project, runId, model, placeId } = input;
  const { settings, forecasts } = readProject(project, (database) => ({
    settings: readRun<BacktestRunSettings>(database, runId, 'backtest').settings,
    forecasts: readForecasts(database, runId, model),
  }));
  return {
    observed: readObserved(project, settings, settings.origins.at(-1)!, [placeId]),
    forecasts: forecasts
      .map((forecast) => forPlaces(forecast, [placeId]))
      .filter(({ placeIds }) => placeIds.length > 0),
  };
}
