import type { Database } from 'better-sqlite3';
import type { Forecast, ForecastSettings } from '../../../domain/forecast.ts';
import type { RunRecord } from '../../../domain/project.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { BacktestRunSettings, BacktestView } from '../../../domain/views.ts';
import { arrayOf, parseStored } from './blobs.ts';

type RunRow = Omit<RunRecord, 'settings' | 'stale'> & { settings: string; stale: number };

const RUNS = `SELECT id, method, settings, seed, app_version AS appVersion, created_at AS createdAt,
                     revision != (SELECT revision FROM project) AS stale
              FROM runs WHERE published`;

function runOf<Settings>(row: RunRow): RunRecord<Settings> {
  return { ...row, settings: parseStored(row.settings), stale: row.stale === 1 };
}

export function readRuns(database: Database): RunRecord[] {
  return database.prepare<[], RunRow>(`${RUNS} ORDER BY id DESC`).all().map(runOf);
}

export function readRun<Settings>(database: Database, runId: number, method: string): RunRecord<Settings> {
  const row = database
    .prepare<[number, string], RunRow>(`${RUNS} AND id = ? AND method = ?`)
    .get(runId, method);
  if (!row) throw new Refusal(`That ${method} is no longer in the project. Run it again.`);
  return runOf(row);
}

export function readBacktest(database: Database, runId: number): BacktestView {
  const run = readRun<BacktestRunSettings>(database, runId, 'backtest');
  return { run, comparison: readResult(database, runId) };
}

export function readResult<Result>(database: Database, runId: number): Result {
  return parseStored(
    database.prepare<[number], string>('SELECT result FROM runs WHERE id = ?').pluck().get(runId)!,
  );
}

/** The latest comparison of models on this signal and step, if there is one. */
export function readTrackRecord(
  database: Database,
  { signal, step }: ForecastSettings,
): BacktestView | undefined {
  const run = database
    .prepare<[string, string], RunRow>(
      `${RUNS} AND method = 'backtest' AND settings ->> 'signal' = ? AND settings ->> 'step' = ? ORDER BY id DESC`,
    )
    .get(signal, step);
  return run && readBacktest(database, run.id);
}

/** A run's forecasts by model and origin, or only those of one model. */
export function readForecasts(database: Database, runId: number, model: string | null = null): Forecast[] {
  type Row = Pick<Forecast, 'model' | 'origin' | 'horizons'> & {
    notes: string;
    explanation: string | null;
    placeIds: Uint8Array;
    quantiles: Uint8Array;
    whole: Uint8Array | null;
  };
  return database
    .prepare<[number, string | null], Row>(
      `SELECT model, origin, horizons, notes, explanation, place_ids AS placeIds, quantiles, whole FROM forecasts
       WHERE run_id = ? AND model = coalesce(?, model) ORDER BY model, origin`,
    )
    .all(runId, model)
    .map((row) => ({
      ...row,
      notes: parseStored(row.notes),
      explanation: row.explanation ? parseStored(row.explanation) : undefined,
      placeIds: arrayOf(Int32Array, row.placeIds),
      quantiles: arrayOf(Float64Array, row.quantiles),
      whole: row.whole ? arrayOf(Float64Array, row.whole) : undefined,
    }));
}
