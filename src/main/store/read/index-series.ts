import type { Database } from 'better-sqlite3';
import type { PackedSeries } from '../../../domain/synthetic-index.ts';
import { arrayOf } from './blobs.ts';
import { MalformedValue } from './failures.ts';

/** One of the three series of an index run, for each of the given places. */
export function readIndexSeries(
  database: Database,
  runId: number,
  field: Exclude<keyof PackedSeries, 'placeId'>,
  placeIds: readonly number[],
): Float64Array[] {
  const select = database
    .prepare<[number, number], Uint8Array>(
      `SELECT "${field}" FROM index_series WHERE run_id = ? AND place_id = ?`,
    )
    .pluck();
  return placeIds.map((placeId) => {
    const blob = select.get(runId, placeId);
    if (!blob) throw new MalformedValue();
    return arrayOf(Float64Array, blob);
  });
}
