import type { ImportKind } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { planImport } from './counts.ts';
import type { ImportPlan, PlanInput } from './plan.ts';
import { tableOf } from './tables.ts';

type Planner = (input: PlanInput, progress: Progress) => Promise<ImportPlan>;

const planTable: Planner = async (input, progress) =>
  planImport(await tableOf(input, progress), input.choices, input.project, input.onRejected);

/** How each kind of import is planned. A reader loads on first use. */
export const PLANNERS: Record<ImportKind, () => Promise<Planner>> = {
  counts: async () => planTable,
  'line-list': async () => (await import('./line-list.ts')).planLineList,
  population: async () => planTable,
  boundaries: async () => (await import('./boundaries.ts')).planBoundaries,
  events: async () => (await import('./events.ts')).planEvents,
  grid: async () => (await import('./grid.ts')).planGrid,
  documents: async () => (await import('./documents.ts')).planDocuments,
  interventions: async () => (await import('./interventions.ts')).planInterventions,
};
