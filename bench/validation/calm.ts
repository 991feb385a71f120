import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { formatDay } from '../../src/domain/day.ts';
import { readProject } from '../../src/main/store/read/connection.ts';
import { readDataset } from '../../src/main/store/read/dataset.ts';
import { readForecasts, readRuns } from '../../src/main/store/read/runs.ts';
import { median } from '../../src/methods/numerics/summaries.ts';
import { epidesk } from '../timing.ts';
import { printTable, type Validation } from './section.ts';
import {
  HOLD_OUT_END,
  HOLD_OUT_START,
  HORIZONS,
  medianOf,
  rateErrors,
  SETTINGS,
  yemenProject,
} from './yemen.ts';

export const AUTHORS_RMSE = [4.33, 4.39, 4.65, 5.35];
const SEEDS = [1, 2, 3, 4, 5];
const MOST_SECONDS = 300;
const WITHOUT = {
  rain: ['--covariates', 'deaths,conflict'],
  conflict: ['--covariates', 'deaths,rain'],
  neighbours: ['--no-neighbours'],
};

export const twoDecimals = (values: number[]) => values.map((value) => value.toFixed(2));

/** Yemen with boundaries, rain and conflict. Moklla stands for Hadramaut, as in the authors' notebook. */
export function fullYemenProject(validation: Validation): string {
  const name = 'yemen-full';
  const made = existsSync(join(validation.scratch, `${name}.epidesk`));
  const project = yemenProject(validation, name);
  if (made) return project;
  const add = (file: string, ...options: string[]) =>
    epidesk('import', project, join(validation.data, 'yemen', file), ...options);
  add('boundaries/yem_govern.json', '--as', 'boundaries', '--alias', 'Hadramaut=Moklla');
  add('rain-weekly.csv', '--as', 'counts', '--alias', 'YE19=Moklla');
  add('conflict-events.csv', '--as', 'events', '--name', 'conflict');
  return project;
}

function backtest(project: string, model: string, seed: number, options: string[]) {
  const period = [
    '--from',
    formatDay(HOLD_OUT_START),
    '--to',
    formatDay(HOLD_OUT_END),
    '--step',
    SETTINGS.step,
  ];
  const start = performance.now();
  epidesk('backtest', project, '--models', model, '--seed', String(seed), ...period, ...options);
  const seconds = (performance.now() - start) / 1000;
  return readProject(project, (database) => {
    const runId = Math.max(...readRuns(database).map(({ id }) => id));
    return {
      seconds,
      errors: rateErrors(readDataset(database), readForecasts(database, runId, model), medianOf),
    };
  });
}

function overSeeds(validation: Validation, model: string, options: string[] = []) {
  const runs = SEEDS.map((seed) => backtest(fullYemenProject(validation), model, seed, options));
  const byHorizon = HORIZONS.map((_, horizon) => runs.map(({ errors }) => errors[horizon]));
  const seconds = median(runs.map((run) => run.seconds));
  const cells = byHorizon.map((errors) => {
    const [middle, least, most] = twoDecimals([median(errors), Math.min(...errors), Math.max(...errors)]);
    return `${middle} (${least} to ${most})`;
  });
  return { errors: byHorizon.map(median), seconds, cells: [...cells, seconds.toFixed(0)] };
}

export function validateCalm(validation: Validation): boolean {
  const results = ['calm', 'auto'].map((model) => ({ model, ...overSeeds(validation, model) }));
  printTable(
    'Yemen hold-out with rain, conflict and boundaries: RMSE per 10,000, median (range) of five seeds',
    ['Model', ...HORIZONS, 'Seconds'],
    [
      ...results.map(({ model, cells }) => [model, ...cells]),
      ...Object.entries(WITHOUT).map(([input, options]) => [
        `calm without ${input}`,
        ...overSeeds(validation, 'calm', options).cells,
      ]),
      ['The authors (sees the future)', ...twoDecimals(AUTHORS_RMSE), ''],
    ],
  );
  return results.every(
    ({ errors, seconds }) =>
      seconds <= MOST_SECONDS && errors.every((error, horizon) => error <= AUTHORS_RMSE[horizon]),
  );
}
