import { id, operation } from './operation.ts';

export const topicHistoryOperations = {
  'interventions.topicHistory': operation({ runId: id, placeId: id }, (input, session) =>
    session.jobs.pool.run('topicHistory.shares', { ...input, project: session.store.path }),
  ),
};
