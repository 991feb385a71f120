import type * as z from 'zod';
import type { WorkspaceEvent } from '../../domain/project.ts';
import { backtestOperations } from './backtest.ts';
import { briefingOperations } from './briefing.ts';
import { chartOperations } from './charts.ts';
import { classifyOperations } from './classify.ts';
import { correctionOperations } from './corrections.ts';
import { decisionOperations } from './decisions.ts';
import { documentOperations } from './documents.ts';
import { explainOperations } from './explain.ts';
import { forecastOperations } from './forecast.ts';
import { importOperations } from './import.ts';
import { interventionOperations } from './interventions.ts';
import { jobOperations } from './jobs.ts';
import { labellingOperations } from './labelling.ts';
import { labelOperations } from './labels.ts';
import { parseInput, type Operation } from './operation.ts';
import { placeOperations } from './places.ts';
import { projectOperations } from './project.ts';
import { recordOperations } from './record.ts';
import { refreshOperations } from './refresh.ts';
import { reportOperations } from './report.ts';
import { sampleOperations } from './sample.ts';
import { seriesOperations } from './series.ts';
import { Session, type Host } from './session.ts';
import { indexOperations } from './synthetic-index.ts';
import { teamOperations } from './teams.ts';
import { topicOperations } from './topics.ts';

/** Everything that a user can do, from the window or the command line. */
const operations = {
  ...projectOperations,
  ...sampleOperations,
  ...jobOperations,
  ...importOperations,
  ...documentOperations,
  ...labelOperations,
  ...labellingOperations,
  ...placeOperations,
  ...seriesOperations,
  ...correctionOperations,
  ...forecastOperations,
  ...decisionOperations,
  ...explainOperations,
  ...backtestOperations,
  ...recordOperations,
  ...indexOperations,
  ...topicOperations,
  ...classifyOperations,
  ...teamOperations,
  ...interventionOperations,
  ...refreshOperations,
  ...reportOperations,
  ...briefingOperations,
  ...chartOperations,
};

type Operations = typeof operations;
export type OperationName = keyof Operations;
export type OperationInput<Name extends OperationName> = z.input<Operations[Name]['input']>;
export type OperationResult<Name extends OperationName> = Awaited<ReturnType<Operations[Name]['run']>>;

export function isOperationName(name: unknown): name is OperationName {
  return typeof name === 'string' && Object.hasOwn(operations, name);
}

export class Workspace {
  readonly #listeners = new Set<(event: WorkspaceEvent) => void>();
  readonly #session: Session;

  constructor(host?: Host) {
    this.#session = new Session(
      (event) => this.#listeners.forEach((listener) => listener(event)),
      (name, input) => this.call(name, input as never),
      host,
    );
  }

  async call<Name extends OperationName>(
    name: Name,
    input: OperationInput<Name>,
  ): Promise<OperationResult<Name>> {
    const operation: Operation<z.ZodType, unknown> = operations[name];
    try {
      const parsed = parseInput(operation.input, input);
      const work = () => operation.run(parsed, this.#session);
      return (await this.#session.run(name, input, work)) as OperationResult<Name>;
    } catch (error) {
      throw this.#session.explain(error);
    }
  }

  subscribe(listener: (event: WorkspaceEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  warmUp(): void {
    this.#session.jobs.pool.warmUp();
  }

  async dispose(): Promise<void> {
    this.#listeners.clear();
    await this.#session.interrupt();
    await this.#session.jobs.pool.destroy();
    await this.#session.use(undefined);
  }
}
