import * as z from 'zod';
import { formatDay, type Day } from '../../domain/day.ts';
import { BASELINE_MODEL } from '../../domain/forecast.ts';
import type { SignalSummary } from '../../domain/project.ts';
import type { ImportedModel } from '../../domain/record.ts';
import { Refusal } from '../../domain/refusal.ts';
import { forecastStep, storedStep } from '../../domain/signal.ts';
import { addSteps, STEP_DAYS, type Step } from '../../domain/step.ts';
import type { BacktestRunSettings } from '../../domain/views.ts';
import { counted, listed } from '../../domain/words.ts';
import { requireMemory } from '../../formats/memory.ts';
import { readImportedForecasts, readImportedModels } from '../store/read/imported-forecasts.ts';
import { readBacktest } from '../store/read/runs.ts';
import { saveRun } from '../store/runs.ts';
import { deriveCovariates } from './covariates.ts';
import { forecastingBytes } from './forecast-memory.ts';
import { checkCovariates, computeForecasts, settingsInput, settle } from './forecasting.ts';
import { day, exportPath, id, operation, replace } from './operation.ts';

const SUGGESTED_ORIGINS = 24;
const MOST_ORIGINS = 5000;
/** Quantiles are held in memory until they are scored. */
const BYTES_PER_FORECAST = 200;
const MOST_FORECASTS = 5_000_000;

/** Up to two dozen origins over the later half of the data, the last of which can still be scored. */
function suggestPeriod(signal: SignalSummary, step: Step) {
  const stored = storedStep(signal);
  const periodsIn = (days: number) => Math.round(days / STEP_DAYS[stored]);
  const span = periodsIn(signal.lastDay - signal.firstDay);
  const unscored = Math.min(span, Math.max(1, Math.ceil(STEP_DAYS[step] / STEP_DAYS[stored])));
  const tested = Math.max(0, Math.floor(span / 2) - unscored);
  const usual = periodsIn(STEP_DAYS[forecastStep(signal)]);
  const every = usual * Math.max(1, Math.ceil(tested / usual / (SUGGESTED_ORIGINS - 1)));
  const to = addSteps(signal.lastDay, stored, -unscored);
  const from = addSteps(to, stored, -every * Math.floor(tested / every));
  return { from, to, every, earliest: signal.firstDay, latest: signal.lastDay };
}

function originsOf(signal: SignalSummary, from: Day, to: Day, every: number): Day[] {
  if (from > to) {
    throw new Refusal(
      `The first origin, ${formatDay(from)}, is after the last, ${formatDay(to)}. Swap them.`,
    );
  }
  const origins: Day[] = [];
  for (let origin = from; origin <= to; origin = addSteps(from, storedStep(signal), every * origins.length)) {
    if (origins.push(origin) > MOST_ORIGINS) {
      throw new Refusal(
        `A backtest takes at most ${counted(MOST_ORIGINS, 'origin')}. Shorten it or space them out.`,
      );
    }
  }
  return origins;
}

/** Models made elsewhere cannot be run again, so the comparison takes the origins that all of them have. */
function sharedOrigins(
  imported: ImportedModel[],
  { from = -Infinity, to = Infinity }: { from?: Day; to?: Day },
): Day[] {
  const shared = imported[0].origins.filter(
    (origin) => origin >= from && origin <= to && imported.every(({ origins }) => origins.includes(origin)),
  );
  if (shared.length > 0) return shared;
  const spans = imported.map(
    ({ model, origins }) => `${model} (${formatDay(origins[0])} to ${formatDay(origins.at(-1)!)})`,
  );
  throw new Refusal(
    `No date in that period has forecasts from ${listed(spans)}. Widen it, or choose fewer imported models.`,
  );
}

export const backtestOperations = {
  'backtest.period': operation(
    { signal: settingsInput.signal, step: settingsInput.step },
    (input, session) => {
      const signal = session.signal(input.signal);
      return suggestPeriod(signal, input.step ?? forecastStep(signal));
    },
  ),

  'backtest.run': operation(
    {
      ...settingsInput,
      models: z.array(z.string()).min(1),
      from: day.optional(),
      to: day.optional(),
      every: z.int().min(1).optional(),
    },
    (input, session) => {
      const { signal, settings } = settle(session, input);
      const suggested = suggestPeriod(signal, settings.step);
      const every = input.every ?? (input.from === undefined ? suggested.every : 1);
      const imported = readImportedModels(session.store.database, settings).filter(({ model }) =>
        input.models.includes(model),
      );
      const outside = imported.map(({ model }) => model);
      const origins =
        imported.length > 0
          ? sharedOrigins(imported, input)
          : originsOf(signal, input.from ?? suggested.from, input.to ?? suggested.to, every);
      const models = [...new Set([...input.models, BASELINE_MODEL])];
      const own = models.filter((model) => !outside.includes(model));
      const wanted = origins.flatMap((origin) => own.map((model) => ({ model, origin })));
      const size = origins.length * models.length * signal.placeIds.length * settings.horizons;
      const wayOut = 'Choose fewer origins, horizons or models.';
      if (size > MOST_FORECASTS) {
        throw new Refusal(
          `That is over ${counted(MOST_FORECASTS, 'forecast')}, more than memory holds. ${wayOut}`,
        );
      }
      const bytes = forecastingBytes(signal, settings.horizons) + BYTES_PER_FORECAST * size;
      requireMemory(bytes, counted(size, 'forecast'), wayOut);
      const { store } = session;
      return session.jobs.run(`Comparing models on ${signal.name}`, async (job) => {
        const derived = await deriveCovariates(session, job, settings, origins);
        const { forecasts, dataset, revision } = await computeForecasts(
          job,
          store,
          settings,
          wanted,
          derived,
        );
        if (forecasts.every(({ placeIds }) => placeIds.length === 0)) {
          throw new Refusal(
            `No place can be forecast in that period. Reports of ${signal.name} run from ${formatDay(signal.firstDay)} to ${formatDay(signal.lastDay)}. ${forecasts.at(-1)!.notes.join(' ')}`,
          );
        }
        forecasts.push(...readImportedForecasts(store.database, settings, outside, origins));
        job.detail = 'Scoring';
        const result = await job.task('forecast.compare', { dataset, settings, forecasts }, 0);
        result.covariates = await checkCovariates(job, store, settings, forecasts, derived);
        // Explanations of every past forecast would outweigh the rest of the project.
        for (const forecast of forecasts) delete forecast.explanation;
        const runSettings: BacktestRunSettings = { ...settings, models, origins };
        const run = { method: 'backtest', settings: runSettings, revision, result, forecasts };
        const runId = await saveRun(store.database, run, job.signal);
        session.changed();
        return { runId };
      });
    },
  ),

  'backtest.view': operation({ runId: id }, ({ runId }, { store }) => readBacktest(store.database, runId)),

  'backtest.trace': operation({ runId: id, model: z.string(), placeId: id }, (input, { jobs, store }) =>
    jobs.pool.run('forecast.trace', { ...input, project: store.path }),
  ),

  'backtest.export': operation({ runId: id, path: exportPath, replace }, (input, { jobs, store }) =>
    jobs.run('Exporting past forecasts', (job) =>
      job.task('exports.backtest', { ...input, project: store.path }),
    ),
  ),
};
