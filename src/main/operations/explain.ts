import * as z from 'zod';
import { id, operation } from './operation.ts';

export const explainOperations = {
  'forecast.explain': operation(
    { runId: id, placeId: id.optional(), horizon: z.int().min(1).default(1) },
    (input, { jobs, store }) => jobs.pool.run('explain.forecast', { ...input, project: store.path }),
  ),
};
