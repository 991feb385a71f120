import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Dataset } from '../../src/domain/dataset.ts';
import { dayOf, formatDay, type Day } from '../../src/domain/day.ts';
import {
  DEFAULT_SEED,
  MEDIAN_INDEX,
  quantilesAt,
  type Forecast,
  type ForecastSettings,
} from '../../src/domain/forecast.ts';
import { RATE_BASE } from '../../src/domain/place.ts';
import { readProject } from '../../src/main/store/read/connection.ts';
import { readDataset } from '../../src/main/store/read/dataset.ts';
import { readForecasts, readRuns } from '../../src/main/store/read/runs.ts';
import { outcomesAfter } from '../../src/methods/forecast/scores.ts';
import { mean } from '../../src/methods/numerics/summaries.ts';
import { LATEST, viewAsOf } from '../../src/methods/series/as-of.ts';
import { resample } from '../../src/methods/series/resample.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';

export const SETTINGS: ForecastSettings = {
  signal: 'cases',
  step: 'fortnight',
  horizons: 4,
  seed: DEFAULT_SEED,
};
export const HORIZONS = ['0-2 weeks', '2-4', '4-6', '6-8'];
export const HOLD_OUT_START = dayOf(2017, 11, 11);
/** The last origin with a known outcome. Each horizon is scored at the origins for which its own is known. */
export const HOLD_OUT_END = dayOf(2018, 2, 4);
const EXPECTED_MEANS = [12.50826012, 8.73232721, 7.30661866, 7.65110481];
const REPEATING_RMSE = [4.91, 6.3, 7.66, 9.71];
const MODELS = ['auto', 'pooled', 'momentum', 'trend', 'flat'];

/** WHO's file and CALM's populations, without Say'on, as in the CALM paper. */
export function yemenProject({ data, scratch }: Validation, name = 'yemen'): string {
  const project = join(scratch, `${name}.epidesk`);
  if (!existsSync(project)) {
    epidesk('import', project, join(data, 'yemen/cholera.csv'), '--as', 'counts', '--drop', "Say'on");
    epidesk('import', project, join(data, 'yemen/population-calm.csv'), '--as', 'population');
  }
  return project;
}

/** The paper's targets: each governorate's cases in each fortnight after an origin, by plain interpolation. */
export function targetsOf(dataset: Dataset, origin: Day) {
  const view = viewAsOf(dataset, LATEST, { repairs: false });
  const outcomes = outcomesAfter(view, SETTINGS, origin);
  return view.signal(SETTINGS.signal).places.map(({ placeId, population }) => ({
    placeId,
    cases: outcomes.get(placeId)!,
    toRate: RATE_BASE / population!,
  }));
}

export function validatePreparation(validation: Validation): boolean {
  const dataset = readProject(yemenProject(validation), (database) => readDataset(database));
  const targets = Array.from({ length: 11 }, (_, before) =>
    targetsOf(dataset, HOLD_OUT_START - 1 - before),
  ).flat();
  const means = HORIZONS.map((_, horizon) =>
    mean(targets.map(({ cases, toRate }) => cases[horizon] * toRate)),
  );
  printTable(
    'Preparation: mean target per 10,000, origins 2017-10-31 to 2017-11-10, no repairs',
    ['Source', ...HORIZONS],
    [
      ['EpiDesk', ...means.map((value) => value.toFixed(8))],
      ['Expected', ...EXPECTED_MEANS.map(String)],
    ],
  );
  return means.every((value, horizon) => Math.abs(value - EXPECTED_MEANS[horizon]) < 1e-7);
}

type Predict = (placeId: number, horizon: number) => number;

export function medianOf(forecast: Forecast): Predict {
  return (placeId, horizon) =>
    quantilesAt(forecast, forecast.placeIds.indexOf(placeId), horizon)[MEDIAN_INDEX];
}

/** The 14 days up to the origin, those since the last report taken at the rate of the last reported week. */
function lastFortnight(dataset: Dataset, origin: Day): Predict {
  const { places } = viewAsOf(dataset, origin).signal(SETTINGS.signal);
  return (placeId) => {
    const series = places.find((place) => place.placeId === placeId)!;
    const end = series.lastDay.at(-1)!;
    const since = (day: Day) => (day < end ? resample(series, 'new', [day, end]).value[0] : 0);
    return since(origin - 14) + (Math.min(14, origin - end) * since(end - 7)) / 7;
  };
}

/** By horizon, the RMSE per 10,000. */
export function rateErrors(
  dataset: Dataset,
  forecasts: Forecast[],
  predictorOf: (forecast: Forecast) => Predict,
): number[] {
  const squares = forecasts.flatMap((forecast) => {
    const predict = predictorOf(forecast);
    return targetsOf(dataset, forecast.origin).map(({ placeId, cases, toRate }) =>
      cases.map((observed, before) => ((predict(placeId, before + 1) - observed) * toRate) ** 2),
    );
  });
  return HORIZONS.map((_, horizon) =>
    Math.sqrt(mean(squares.map((row) => row[horizon]).filter(Number.isFinite))),
  );
}

export function validateHoldOut(validation: Validation): boolean {
  const project = yemenProject(validation);
  const [from, to] = [HOLD_OUT_START, HOLD_OUT_END].map(formatDay);
  epidesk(
    'backtest',
    project,
    '--models',
    MODELS.join(),
    '--step',
    SETTINGS.step,
    '--from',
    from,
    '--to',
    to,
  );
  const errors = readProject(project, (database) => {
    const dataset = readDataset(database);
    const runId = Math.max(...readRuns(database).map(({ id }) => id));
    const forecasts = MODELS.map((model) => readForecasts(database, runId, model));
    return [
      ...forecasts.map((own) => rateErrors(dataset, own, medianOf)),
      rateErrors(dataset, forecasts[0], ({ origin }) => lastFortnight(dataset, origin)),
    ];
  });
  const labels = [...MODELS, 'Last 14 days repeated', 'The same, expected'];
  printTable(
    `Yemen hold-out: RMSE of the median per 10,000, daily origins ${from} to ${to}`,
    ['Model', ...HORIZONS],
    [...errors, REPEATING_RMSE].map((row, index) => [labels[index], ...row.map((value) => value.toFixed(2))]),
  );
  return errors[0].every((error, horizon) => error < REPEATING_RMSE[horizon]);
}
