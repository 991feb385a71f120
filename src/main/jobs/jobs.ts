import type { JobStatus } from '../../domain/job.ts';
import { Job } from './job.ts';
import { Pool } from './pool.ts';

const REPORT_MILLISECONDS = 150;

/** The running jobs and the pool that they share. */
export class Jobs {
  /** For quick tasks that need no entry in the tray. */
  readonly pool = new Pool();
  readonly #running = new Map<number, { job: Job; ended: Promise<unknown> }>();
  readonly #onChange: (jobs: JobStatus[]) => void;
  #lastId = 0;

  constructor(onChange: (jobs: JobStatus[]) => void) {
    this.#onChange = onChange;
  }

  async run<Result>(title: string, work: (job: Job) => Promise<Result>): Promise<Result> {
    const id = ++this.#lastId;
    const job = new Job(id, title, this.pool);
    const ended = Promise.resolve(job).then(work);
    const report = () => this.#onChange(this.list());
    const timer = setInterval(report, REPORT_MILLISECONDS);
    this.#running.set(id, { job, ended });
    report();
    try {
      return await ended;
    } finally {
      // If one task failed, the others must not run on.
      job.cancel();
      clearInterval(timer);
      this.#running.delete(id);
      report();
    }
  }

  list(): JobStatus[] {
    return [...this.#running.values()].map(({ job }) => job.status());
  }

  cancel(id: number): void {
    this.#running.get(id)?.job.cancel();
  }

  /** Resolves once every job has stopped and cleaned up. */
  async cancelAll(): Promise<void> {
    const running = [...this.#running.values()];
    for (const { job } of running) job.cancel();
    await Promise.allSettled(running.map(({ ended }) => ended));
  }
}
