import * as z from 'zod';
import { PLACE_LEVELS } from '../../domain/place.ts';
import { forecastStep, storedStep } from '../../domain/signal.ts';
import { STEPS } from '../../domain/step.ts';
import { switchRepair } from '../store/changes.ts';
import { exportPath, operation, replace } from './operation.ts';
import { readView } from './views.ts';

const selection = {
  signal: z.string().optional(),
  step: z.enum(STEPS).optional(),
  level: z.enum(PLACE_LEVELS).optional(),
};

export const seriesOperations = {
  'series.overview': operation(selection, (input, session) => {
    const signal = session.signal(input.signal);
    const step = input.step ?? forecastStep(signal);
    return readView(session, 'series.overview', { signal: signal.name, step, level: input.level });
  }),

  /** Without a path, the text is returned. */
  'series.export': operation(
    {
      ...selection,
      path: exportPath.optional(),
      replace,
      repairs: z.boolean().default(true),
      forSpreadsheet: z.boolean().default(true),
    },
    (input, session) => {
      const signal = session.signal(input.signal);
      return session.jobs.run('Exporting the series', (job) =>
        job.task('exports.series', {
          ...input,
          project: session.store.path,
          signal: signal.name,
          step: input.step ?? storedStep(signal),
        }),
      );
    },
  ),

  'repairs.switch': operation(
    { signal: z.string(), key: z.string().max(100), applied: z.boolean() },
    ({ signal, key, applied }, session) => {
      switchRepair(session.store.database, session.signal(signal).id, key, applied);
      session.changed();
    },
  ),
};
