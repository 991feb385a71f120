import * as z from 'zod';
import type { UnfinishedJob } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { forgetJob } from '../store/unfinished-jobs.ts';
import { offeredJobs } from './journal.ts';
import { id, operation } from './operation.ts';
import type { Session } from './session.ts';

function offered(session: Session, jobId: number) {
  const job = offeredJobs(session.store).find(({ id }) => id === jobId);
  if (!job) throw new Refusal(`There is no unfinished job ${jobId}. It may have been resumed already.`);
  return job;
}

export const jobOperations = {
  'jobs.list': operation({}, (_, { jobs }) => jobs.list()),
  'jobs.cancel': operation({ id }, (input, { jobs }) => jobs.cancel(input.id)),

  'jobs.unfinished': operation({}, (_, session): UnfinishedJob[] =>
    session.path ? offeredJobs(session.store).map(({ id, title, files }) => ({ id, title, files })) : [],
  ),

  /** `readFiles` says that the user has seen the names of the job's files, and agreed. */
  'jobs.resume': operation({ id, readFiles: z.boolean().default(false) }, async (given, session) => {
    const { name, input, files } = offered(session, given.id);
    if (files.length > 0 && !given.readFiles)
      throw new Refusal(`This job reads ${listed(files, 10)}. Agree to that first, or discard it.`);
    await session.perform(name, input);
  }),

  'jobs.discard': operation({ id }, (input, session) => {
    forgetJob(session.store.database, offered(session, input.id).id);
    session.changed();
  }),
};
