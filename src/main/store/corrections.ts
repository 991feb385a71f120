import type { Database } from 'better-sqlite3';
import type { Correction } from '../../domain/correction.ts';
import { Refusal } from '../../domain/refusal.ts';
import { changeData } from './changes.ts';

/** An earlier correction of the same report is withdrawn, and stays on record. */
export function addCorrection(
  database: Database,
  signalId: number,
  correction: Omit<Correction, 'id' | 'madeAt' | 'withdrawnAt'>,
): void {
  const row = { ...correction, signalId, now: new Date().toISOString() };
  changeData(database, () => {
    database
      .prepare(
        `UPDATE corrected_values SET withdrawn_at = @now
         WHERE signal_id = @signalId AND place_id = @placeId AND day = @day AND withdrawn_at IS NULL`,
      )
      .run(row);
    database
      .prepare(
        `INSERT INTO corrected_values (signal_id, place_id, day, given, value, note, made_at)
         VALUES (@signalId, @placeId, @day, @given, @value, @note, @now)`,
      )
      .run(row);
  });
}

export function withdrawCorrection(database: Database, id: number): void {
  changeData(database, () => {
    const { changes } = database
      .prepare('UPDATE corrected_values SET withdrawn_at = ? WHERE id = ? AND withdrawn_at IS NULL')
      .run(new Date().toISOString(), id);
    if (changes === 0)
      throw new Refusal(`There is no correction ${id} to withdraw. Choose one that is in use.`);
  });
}
