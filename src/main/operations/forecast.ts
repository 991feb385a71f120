import * as z from 'zod';
import { formatDay } from '../../domain/day.ts';
import { BASELINE_MODEL, DEFAULT_MODEL, EXPORT_FORMATS } from '../../domain/forecast.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { ForecastRunSettings } from '../../domain/views.ts';
import { counted } from '../../domain/words.ts';
import { requireMemory } from '../../formats/memory.ts';
import { removeRun, saveRun } from '../store/runs.ts';
import { deriveCovariates } from './covariates.ts';
import { forecastingBytes } from './forecast-memory.ts';
import { computeForecasts, settingsInput, settle } from './forecasting.ts';
import { day, exportPath, id, operation, replace } from './operation.ts';
import { readView } from './views.ts';

export const forecastOperations = {
  'forecast.models': operation({}, (_, { jobs }) => jobs.pool.run('forecast.models', undefined)),

  'forecast.run': operation(
    { ...settingsInput, model: z.string().default(DEFAULT_MODEL), origin: day.optional() },
    (input, session) => {
      const { signal, settings } = settle(session, input);
      const { model, origin = signal.lastDay } = input;
      if (origin < signal.firstDay) {
        throw new Refusal(
          `Nothing was known on ${formatDay(origin)}: the first report of ${signal.name} is for ${formatDay(signal.firstDay)}. Choose a later date.`,
        );
      }
      requireMemory(
        forecastingBytes(signal, settings.horizons),
        `Forecasting ${counted(signal.placeIds.length, 'place')}`,
        'Forecast fewer steps ahead, or leave out places, or import a shorter history into a new project.',
      );
      const { store } = session;
      return session.jobs.run(`Forecasting ${signal.name}`, async (job) => {
        const derived = await deriveCovariates(session, job, settings, [origin]);
        // The baseline is kept with it, so that the track record sets the two against each other as issued.
        const wanted = Array.from(new Set([model, BASELINE_MODEL]), (model) => ({ model, origin }));
        const { forecasts, revision } = await computeForecasts(job, store, settings, wanted, derived);
        const [{ placeIds, notes }] = forecasts;
        if (placeIds.length === 0) {
          throw new Refusal(`No place can be forecast as of ${formatDay(origin)}. ${notes.join(' ')}`);
        }
        const runSettings: ForecastRunSettings = { ...settings, model, origin };
        const result = { hindsight: origin < signal.lastDay };
        const run = { method: 'forecast', settings: runSettings, revision, result, forecasts };
        const runId = await saveRun(store.database, run, job.signal);
        session.changed();
        return { runId };
      });
    },
  ),

  'forecast.view': operation({ runId: id }, (input, session) => readView(session, 'forecast.view', input)),

  /** Without a path, the text is returned. */
  'forecast.export': operation(
    {
      runId: id,
      format: z.enum(EXPORT_FORMATS).default('hubverse'),
      path: exportPath.optional(),
      replace,
      rates: z.boolean().default(false),
      placeIds: z.array(id).min(1).optional(),
      dataElements: z.array(z.object({ level: z.number(), id: z.string().trim() })).default([]),
    },
    (input, { jobs, store }) =>
      jobs.run('Exporting the forecast', (job) =>
        job.task('exports.forecast', { ...input, project: store.path }),
      ),
  ),

  'runs.remove': operation({ runId: id }, ({ runId }, session) => {
    removeRun(session.store.database, runId);
    session.changed();
  }),
};
