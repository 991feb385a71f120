import { call } from '../api.ts';

/** Remembers the job behind a call, so that a button can cancel it. */
export function useJob() {
  let jobId: Promise<number | undefined> | undefined;

  function track<Result>(started: Promise<Result>): Promise<Result> {
    // Calls are answered in order, so the newest job is the one just started.
    jobId = call('jobs.list', {}).then((jobs) => jobs.at(-1)?.id);
    return started;
  }

  async function stop(): Promise<void> {
    const id = await jobId;
    if (id !== undefined) await call('jobs.cancel', { id });
  }

  return { track, stop };
}
