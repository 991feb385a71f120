import type { Database } from 'better-sqlite3';
import type { Forecast } from '../../domain/forecast.ts';
import type { PackedSeries } from '../../domain/synthetic-index.ts';
import { APP_VERSION } from '../../domain/version.ts';
import { staged, writeInBatches } from './batches.ts';
import { blobOf } from './read/blobs.ts';

export interface NewRun {
  method: string;
  settings: { seed: number };
  /** Of the data that it read. */
  revision: number;
  result?: unknown;
  forecasts?: Forecast[];
  indexSeries?: PackedSeries[];
}

export async function saveRun(database: Database, run: NewRun, signal?: AbortSignal): Promise<number> {
  const identity = [run.method, JSON.stringify(run.settings), run.revision, APP_VERSION];
  const runId = Number(
    database
      .prepare(
        `INSERT INTO runs (method, settings, revision, app_version, seed, created_at, result)
         VALUES (?, ?, ?, ?, ?, ?, ?)`,
      )
      .run(...identity, run.settings.seed, new Date().toISOString(), JSON.stringify(run.result ?? null))
      .lastInsertRowid,
  );
  const insert = database.prepare(
    `INSERT INTO forecasts (run_id, model, origin, horizons, notes, explanation, place_ids, quantiles, whole)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const write = ({ model, origin, horizons, notes, explanation, placeIds, quantiles, whole }: Forecast) =>
    insert.run(
      runId,
      model,
      origin,
      horizons,
      JSON.stringify(notes),
      JSON.stringify(explanation),
      blobOf(placeIds),
      blobOf(quantiles),
      whole && blobOf(whole),
    );
  const insertSeries = database.prepare('INSERT INTO index_series VALUES (?, ?, ?, ?, ?)');
  const writeSeries = ({ placeId, index, low, high }: PackedSeries) =>
    insertSeries.run(runId, placeId, ...[index, low, high].map(blobOf));
  await staged(database, 'runs', runId, {
    async write() {
      await writeInBatches(database, run.forecasts ?? [], write, signal);
      await writeInBatches(database, run.indexSeries ?? [], writeSeries, signal);
    },
    // The same run on the same data gave the same result, so one copy is enough.
    publish: () =>
      database
        .prepare(
          'DELETE FROM runs WHERE published AND (method, settings, revision, app_version) = (?, ?, ?, ?)',
        )
        .run(...identity),
  });
  return runId;
}

export function removeRun(database: Database, runId: number): void {
  database.prepare('DELETE FROM runs WHERE id = ? AND published').run(runId);
}
