import { setMaxListeners } from 'node:events';
import { sharedFloat64 } from '../../domain/dataset.ts';
import type { JobStatus } from '../../domain/job.ts';
import { Cancelled } from '../../domain/refusal.ts';
import type { TaskInput, TaskName, TaskResult } from '../../workers/index.ts';
import type { Pool } from './pool.ts';

/** One piece of work that the user can watch and cancel, made of tasks in the pool. */
export class Job {
  detail = '';
  readonly #id: number;
  readonly #title: string;
  readonly #pool: Pool;
  readonly #controller = new AbortController();
  readonly #running = new Set<{ cost: number; progress: Float64Array }>();
  #startedAt = performance.now();
  #expectedCost = 1;
  #finishedCost = 0;

  constructor(id: number, title: string, pool: Pool) {
    this.#id = id;
    this.#title = title;
    this.#pool = pool;
    setMaxListeners(0, this.signal);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Starts the progress bar afresh, for tasks whose costs add up to `cost`. */
  expect(cost: number): void {
    this.#expectedCost = cost;
    this.#finishedCost = 0;
    this.#startedAt = performance.now();
  }

  /** Counts work done outside the pool towards the expected cost. */
  advance(cost: number): void {
    this.#finishedCost += cost;
  }

  /** A task that must wind up by itself when the job is cancelled brings its own `signal`. */
  async task<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    cost = 1,
    signal = this.signal,
  ): Promise<TaskResult<Name>> {
    const task = { cost, progress: sharedFloat64(1) };
    this.#running.add(task);
    try {
      return await this.#pool.run(name, input, { signal, progress: task.progress });
    } finally {
      this.#running.delete(task);
      this.advance(cost);
    }
  }

  /** Ends the threads that run its tasks, wherever they are. */
  cancel(): void {
    this.#controller.abort(new Cancelled());
  }

  status(): JobStatus {
    let cost = this.#finishedCost;
    for (const task of this.#running) cost += task.cost * task.progress[0];
    const fraction = Math.min(1, cost / this.#expectedCost || 0);
    const seconds = (performance.now() - this.#startedAt) / 1000;
    const secondsLeft = seconds > 1 && fraction > 0.02 ? (seconds * (1 - fraction)) / fraction : null;
    return { id: this.#id, title: this.#title, detail: this.detail, fraction, secondsLeft };
  }
}
