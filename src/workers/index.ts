import type { Progress } from '../domain/job.ts';
import { Refusal } from '../domain/refusal.ts';
import { withStoredValues } from '../main/store/read/stored-values.ts';

/** Each function that one of these modules exports is a task. They load on first use, to keep start-up short. */
const modules = {
  ingest: () => import('./ingest.ts'),
  documents: () => import('./documents.ts'),
  documentImport: () => import('./document-import.ts'),
  places: () => import('./places.ts'),
  world: () => import('./world.ts'),
  series: () => import('./series.ts'),
  forecast: () => import('./forecast.ts'),
  forecastImport: () => import('./forecast-import.ts'),
  record: () => import('./record.ts'),
  decisions: () => import('./decisions.ts'),
  covariates: () => import('./covariates.ts'),
  explain: () => import('./explain.ts'),
  index: () => import('./synthetic-index.ts'),
  topicTraining: () => import('./topics-training.ts'),
  topicViews: () => import('./topics-views.ts'),
  topicFiles: () => import('./topics-files.ts'),
  classify: () => import('./classify.ts'),
  classifyCompare: () => import('./classify-compare.ts'),
  teams: () => import('./teams.ts'),
  labelling: () => import('./labelling.ts'),
  interventions: () => import('./interventions.ts'),
  timeline: () => import('./interventions-timeline.ts'),
  interventionViews: () => import('./interventions-views.ts'),
  exports: () => import('./exports.ts'),
  report: () => import('./report.ts'),
  scheme: () => import('./scheme.ts'),
  briefing: () => import('./briefing.ts'),
  screens: () => import('./screens.ts'),
  sample: () => import('./sample.ts'),
};

type Modules = { [Name in keyof typeof modules]: Awaited<ReturnType<(typeof modules)[Name]>> };
export type TaskName = { [Name in keyof Modules]: `${Name}.${keyof Modules[Name] & string}` }[keyof Modules];
type Task<Name> = Name extends `${infer Module extends keyof Modules}.${infer Member}`
  ? Extract<Modules[Module][Member & keyof Modules[Module]], (...input: never[]) => unknown>
  : never;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

export interface TaskMessage {
  name: TaskName;
  input: unknown;
  /** In shared memory, where the main thread reads it without waiting for a message. */
  progress: Float64Array;
}

/** An error loses its class between threads, so it travels as a value. A task that rejects has lost its thread. */
export type TaskReply = { result: unknown } | { refusal: string } | { fault: unknown };

export default async function runTask({ name, input, progress }: TaskMessage): Promise<TaskReply> {
  const [module, member] = name.split('.') as [keyof Modules, string];
  const tasks: Record<string, unknown> = await modules[module]();
  const task = tasks[member] as (input: unknown, progress: Progress) => unknown;
  try {
    const work = () => task(input, (fraction) => void (progress[0] = fraction));
    return { result: await withStoredValues(work) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    return { fault: error };
  }
}
