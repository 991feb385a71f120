import { hash } from 'node:crypto';
import type { KeptComparison, LabelComparison } from '../../domain/label-comparison.ts';
import type { RunRecord } from '../../domain/project.ts';
import type { Job } from '../jobs/job.ts';
import { readLastDecisionId, readOwnScheme } from '../store/read/labels.ts';
import { readResult } from '../store/read/runs.ts';
import { saveRun } from '../store/runs.ts';
import type { Session } from './session.ts';

const METHODS = { document: 'document-comparison', 'country-week': 'interventions-comparison' };

/** What a label model depends on. News, labels and measures change without raising the project's revision. */
export function labelState({ summary, store: { database } }: Session): { revision: number; state: string } {
  const collections = summary.collections.map(({ id, revision, labelled }) => [
    id,
    revision,
    labelled,
    readOwnScheme(database, id),
  ]);
  const parts = [summary.measures, collections, readLastDecisionId(database)];
  return { revision: summary.revision, state: hash('sha256', JSON.stringify(parts)) };
}

export function isLabelRunStale(session: Session, run: RunRecord): boolean {
  return run.stale || (run.settings as { state?: string }).state !== labelState(session).state;
}

/** The state is that from before the work began. */
export async function keepComparison<Settings extends { seed: number }>(
  session: Session,
  job: Job,
  settings: Settings,
  { revision, state }: ReturnType<typeof labelState>,
  result: LabelComparison,
): Promise<LabelComparison> {
  const run = { method: METHODS[result.unit], settings: { ...settings, state }, revision, result };
  await saveRun(session.store.database, run, job.signal);
  session.changed();
  return result;
}

export function lastComparison(session: Session, unit: LabelComparison['unit']): KeptComparison | null {
  const run = session.summary.runs.find(({ method }) => method === METHODS[unit]);
  if (!run) return null;
  return {
    ...readResult<LabelComparison>(session.store.database, run.id),
    run: { ...run, stale: isLabelRunStale(session, run) },
  };
}
