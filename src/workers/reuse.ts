import { createHash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { Dataset } from '../domain/dataset.ts';
import type { Day } from '../domain/day.ts';
import type { ForecastPlan, ForecastSettings, Stage } from '../domain/forecast.ts';
import { APP_VERSION } from '../domain/version.ts';
import { readStageResult } from '../main/store/read/stage-results.ts';
import { viewAsOf } from '../methods/series/as-of.ts';

/** A stage that is to be kept has a digest. One that was kept earlier has its result, and needs nothing. */
export type ReusableStage = Stage & { digest?: string; result?: unknown };

/** Covers all that a stage at this origin can read, so later reports leave it unchanged. */
function digestOfView(dataset: Dataset, origin: Day): string {
  const view = viewAsOf(dataset, origin);
  const hash = createHash('sha256');
  for (const name of view.signalNames) {
    const { signal, places } = view.signal(name);
    hash.update(JSON.stringify([name, signal.kind]));
    for (const { firstDay, lastDay, value, reportDays, ...place } of places) {
      hash.update(JSON.stringify([place, value.length, reportDays.length]));
      for (const array of [firstDay, lastDay, value, reportDays]) hash.update(array);
    }
  }
  return hash.digest('hex');
}

/** The stages that are still needed, given what the project has kept. */
export function reuseStages(
  database: Database,
  dataset: Dataset,
  settings: ForecastSettings,
  { stages, outputs }: ForecastPlan,
): ReusableStage[] {
  const views = new Map<Day, string>();
  const needed = new Set(outputs);
  const remaining: ReusableStage[] = [];
  for (const stage of stages.toReversed() as ReusableStage[]) {
    if (!needed.has(stage.key)) continue;
    if (stage.kept) {
      if (!views.has(stage.origin)) views.set(stage.origin, digestOfView(dataset, stage.origin));
      const sources = JSON.stringify([APP_VERSION, settings, stage.key, views.get(stage.origin)]);
      stage.digest = createHash('sha256').update(sources).digest('hex');
      stage.result = readStageResult(database, stage.digest);
    }
    remaining.push(stage.result === undefined ? stage : { ...stage, needs: [], cost: 0 });
    for (const key of remaining.at(-1)!.needs) needed.add(key);
  }
  return remaining.reverse();
}
