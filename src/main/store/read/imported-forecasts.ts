import type { Database } from 'better-sqlite3';
import type { Day } from '../../../domain/day.ts';
import type { Forecast, ForecastSettings } from '../../../domain/forecast.ts';
import { IMPORTED_METHOD, type ImportedModel } from '../../../domain/record.ts';
import { readForecasts } from './runs.ts';

type Target = Pick<ForecastSettings, 'signal' | 'step'>;

/** The latest import of each model and origin holds. */
function readHolding(database: Database, { signal, step }: Target) {
  return database
    .prepare<string[], { model: string; origin: Day; runId: number }>(
      `SELECT model, origin, max(run_id) AS runId FROM forecasts JOIN runs ON runs.id = run_id
       WHERE published AND method = ? AND settings ->> 'signal' = ? AND settings ->> 'step' = ?
       GROUP BY model, origin ORDER BY model, origin`,
    )
    .all(IMPORTED_METHOD, signal, step);
}

export function readImportedModels(database: Database, target: Target): ImportedModel[] {
  const byModel = Map.groupBy(readHolding(database, target), ({ model }) => model);
  return Array.from(byModel, ([model, rows]) => ({ model, origins: rows.map(({ origin }) => origin) }));
}

export function readImportedForecasts(
  database: Database,
  target: Target,
  models: string[],
  origins: Day[],
): Forecast[] {
  const wanted = readHolding(database, target).filter(
    ({ model, origin }) => models.includes(model) && origins.includes(origin),
  );
  return [...Map.groupBy(wanted, ({ runId, model }) => `${runId}/${model}`).values()].flatMap((rows) =>
    readForecasts(database, rows[0].runId, rows[0].model).filter(({ origin }) =>
      rows.some((row) => row.origin === origin),
    ),
  );
}
