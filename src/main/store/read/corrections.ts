import type { Database } from 'better-sqlite3';
import type { Correction } from '../../../domain/correction.ts';

export function readCorrections(database: Database, signalId: number): Correction[] {
  return database
    .prepare<[number], Correction>(
      `SELECT id, place_id AS placeId, day, given, value, note, made_at AS madeAt, withdrawn_at AS withdrawnAt
       FROM corrected_values WHERE signal_id = ? ORDER BY id`,
    )
    .all(signalId);
}

/** By key, whether the user has switched a repair on or off. */
export function readRepairSwitches(database: Database, signalId: number): Map<string, boolean> {
  const rows = database
    .prepare<[number], { subject: string; value: number }>(
      `SELECT subject, value FROM corrections WHERE signal_id = ? AND kind = 'repair' ORDER BY id`,
    )
    .all(signalId);
  return new Map(rows.map(({ subject, value }) => [subject, value === 1]));
}
