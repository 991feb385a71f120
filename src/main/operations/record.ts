import * as z from 'zod';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import { IMPORTED_METHOD } from '../../domain/record.ts';
import { forecastStep } from '../../domain/signal.ts';
import { readImportedModels } from '../store/read/imported-forecasts.ts';
import { readState } from '../store/read/summary.ts';
import { saveRun } from '../store/runs.ts';
import { settingsInput } from './forecasting.ts';
import { operation, path } from './operation.ts';
import { readView } from './views.ts';

export const recordOperations = {
  'record.view': operation({ signal: settingsInput.signal }, ({ signal }, session) =>
    readView(session, 'record.view', { signal: session.signal(signal).name }),
  ),

  'forecast.imported': operation(
    { signal: settingsInput.signal, step: settingsInput.step },
    (input, session) => {
      const signal = session.signal(input.signal);
      return readImportedModels(session.store.database, {
        signal: signal.name,
        step: input.step ?? forecastStep(signal),
      });
    },
  ),

  'forecast.import': operation(
    { files: z.array(path).min(1), signal: settingsInput.signal, target: z.string().optional() },
    (input, session) => {
      const {
        store,
        summary: { signals },
      } = session;
      const signal = session.signal(input.signal);
      return session.jobs.run('Importing forecasts', async (job) => {
        const { forecasts, digest, ...outcome } = await job.task('forecastImport.read', {
          ...input,
          project: store.path,
          signal,
          signals,
        });
        // The digest keeps two imports apart, since a run replaces one with equal settings.
        const settings = { signal: signal.name, step: outcome.step, digest, seed: DEFAULT_SEED };
        const { revision } = readState(store.database);
        await saveRun(store.database, { method: IMPORTED_METHOD, settings, revision, forecasts }, job.signal);
        session.changed();
        return outcome;
      });
    },
  ),
};
