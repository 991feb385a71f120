import { availableParallelism } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import { Piscina } from 'piscina';
import { sharedFloat64 } from '../../domain/dataset.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { TaskInput, TaskMessage, TaskName, TaskReply, TaskResult } from '../../workers/index.ts';
import workerPath from '../../workers/index.ts?modulePath';

export type { TaskInput, TaskName, TaskResult };

/** How many tasks a job runs at once. Threads share one heap in Electron, which is why there is a ceiling. */
export const CORES = Math.min(8, availableParallelism());

const IDLE_MILLISECONDS = 10_000;
const LONGEST_WAIT_MILLISECONDS = 10_000;
/** Threads whose work left less than this behind are kept, since their code is loaded and optimised. */
const TOLERATED_BYTES = 40e6;

// Keeps TensorFlow's notices off the terminal. Native code does not see what a worker sets in its environment.
process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';

function crashed(cause: unknown): Refusal {
  return new Refusal(
    `The work stopped unexpectedly (${cause instanceof Error ? cause.message : String(cause)}). The project is unharmed. Try again; if memory ran out, close other programs or choose a smaller job.`,
    { cause },
  );
}

interface RunOptions {
  signal?: AbortSignal;
  progress?: Float64Array;
  keeps?: boolean;
}

export class Pool {
  #threads: Piscina<TaskMessage, TaskReply> | undefined;
  #running = 0;
  #keeps = false;
  #bytesBeforeWork: number | undefined;
  #renewal: NodeJS.Timeout | undefined;

  /** A task that `keeps` something in its thread for the next one, such as a table that it read, spares the threads. */
  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { signal, progress = sharedFloat64(1), keeps = false }: RunOptions = {},
  ): Promise<TaskResult<Name>> {
    signal?.throwIfAborted();
    clearTimeout(this.#renewal);
    this.#running++;
    this.#bytesBeforeWork ??= process.memoryUsage.rss();
    this.#keeps = keeps;
    const reply = await this.#start()
      .run({ name, input, progress }, { signal })
      .finally(() => this.#taskEnded())
      .catch((error: unknown) => {
        if (!signal?.aborted) this.#resetIfEmpty();
        throw signal?.aborted ? signal.reason : crashed(error);
      });
    if ('refusal' in reply) throw new Refusal(reply.refusal);
    if ('fault' in reply) throw reply.fault;
    return reply.result as TaskResult<Name>;
  }

  /** Waits until no task is running, or as long as a user would. */
  async finishTasks(): Promise<void> {
    const deadline = performance.now() + LONGEST_WAIT_MILLISECONDS;
    while (this.#running > 0 && performance.now() < deadline) await pause(5);
  }

  #start(): Piscina<TaskMessage, TaskReply> {
    // One thread more than a job may use, so that a screen never waits behind a long job.
    return (this.#threads ??= new Piscina<TaskMessage, TaskReply>({
      filename: workerPath,
      minThreads: 1,
      maxThreads: CORES + 1,
      idleTimeout: IDLE_MILLISECONDS,
      recordTiming: false,
      // Left to itself, a thread that reads a large table keeps 100 MB more of short-lived objects.
      resourceLimits: { maxYoungGenerationSizeMb: 48 },
    })
      // An idle thread that dies held no work, and the next task starts another. Unheard, its error would end the app.
      .on('error', () => this.#resetIfEmpty()));
  }

  /** Starts a thread ahead of need, with the screens' code. If that fails, so will the first real task, which reports it. */
  warmUp(): void {
    const message: TaskMessage = { name: 'screens.load', input: undefined, progress: sharedFloat64(1) };
    this.#start()
      .run(message)
      .catch(() => this.#resetIfEmpty());
  }

  /** An idle thread collects no garbage and keeps TensorFlow, so a fresh one takes its place. */
  #taskEnded(): void {
    if (--this.#running > 0 || this.#keeps || !this.#threads) return;
    this.#renewal = setTimeout(() => {
      if (process.memoryUsage.rss() - this.#bytesBeforeWork! < TOLERATED_BYTES) return;
      void this.destroy();
      this.warmUp();
    }, IDLE_MILLISECONDS).unref();
  }

  /** After a thread fails to start, piscina starts no other and later tasks would wait for ever. */
  #resetIfEmpty(): void {
    if (this.#threads?.threads.length === 0) void this.destroy();
  }

  async destroy(): Promise<void> {
    clearTimeout(this.#renewal);
    const threads = this.#threads;
    this.#threads = this.#bytesBeforeWork = undefined;
    await threads?.destroy();
  }
}
