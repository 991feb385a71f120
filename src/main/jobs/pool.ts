import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { sharedFloat64 } from '../../domain/dataset.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { TaskInput, TaskMessage, TaskName, TaskReply, TaskResult } from '../../workers/index.ts';
import workerPath from '../../workers/index.ts?modulePath';

/** How many tasks a job runs at once. Threads share one heap in Electron, which is why there is a ceiling. */
export const CORES = Math.min(8, availableParallelism());

// Keeps TensorFlow's notices off the terminal. Native code does not see what a worker sets in its environment.
process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';

export class Pool {
  #threads: Piscina<TaskMessage, TaskReply> | undefined;

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { signal, progress = sharedFloat64(1) }: { signal?: AbortSignal; progress?: Float64Array } = {},
  ): Promise<TaskResult<Name>> {
    signal?.throwIfAborted();
    // One thread more than a job may use, so that a screen never waits behind a long job.
    this.#threads ??= new Piscina({
      filename: workerPath,
      minThreads: 1,
      maxThreads: CORES + 1,
      idleTimeout: 120_000,
      recordTiming: false,
      // Left to itself, a thread that reads a large table keeps 100 MB more of short-lived objects.
      resourceLimits: { maxYoungGenerationSizeMb: 48 },
    });
    const reply = await this.#threads.run({ name, input, progress }, { signal }).catch((error: unknown) => {
      // After a thread fails to start, piscina starts no other and later tasks would wait for ever.
      if (!signal?.aborted && this.#threads?.threads.length === 0) void this.destroy();
      throw signal?.aborted ? signal.reason : error;
    });
    if ('refusal' in reply) throw new Refusal(reply.refusal);
    return reply.result as TaskResult<Name>;
  }

  async destroy(): Promise<void> {
    const threads = this.#threads;
    this.#threads = undefined;
    await threads?.destroy();
  }
}
