import type { Database } from 'better-sqlite3';

/** Every change to the data goes through here, which is what makes earlier results stale. */
export function changeData(database: Database, change: () => void = () => {}): void {
  database.transaction(() => {
    change();
    database.exec('UPDATE project SET revision = revision + 1');
  })();
}

export function markSimulated(database: Database): void {
  database.exec('UPDATE project SET simulated = 1');
}

/** The place's own parts go with it, so that a merge is never more than one deep. */
export function mergePlace(database: Database, placeId: number, into: number | null): void {
  changeData(database, () => {
    database
      .prepare(
        'UPDATE places SET merged_into = @into WHERE id = @placeId OR (merged_into = @placeId AND @into)',
      )
      .run({ placeId, into });
  });
}

export function leavePlaceOut(database: Database, placeId: number, leftOut: boolean): void {
  changeData(database, () => {
    database.prepare('UPDATE places SET left_out = ? WHERE id = ?').run(Number(leftOut), placeId);
  });
}

/** A user's word on pairs of places, in place of any earlier one. */
export function editNeighbours(
  database: Database,
  edits: { one: number; other: number; touching: boolean }[],
): void {
  const forget = database.prepare(
    'DELETE FROM neighbours WHERE import_id IS NULL AND place_id = ? AND neighbour_id = ?',
  );
  const add = database.prepare('INSERT INTO neighbours (place_id, neighbour_id, touching) VALUES (?, ?, ?)');
  changeData(database, () => {
    for (const { one, other, touching } of edits) {
      const pair = [Math.min(one, other), Math.max(one, other)];
      forget.run(...pair);
      add.run(...pair, Number(touching));
    }
  });
}

export function switchRepair(database: Database, signalId: number, key: string, applied: boolean): void {
  changeData(database, () => {
    database
      .prepare(
        `INSERT INTO corrections (signal_id, kind, subject, value, made_at) VALUES (?, 'repair', ?, ?, ?)`,
      )
      .run(signalId, key, Number(applied), new Date().toISOString());
  });
}
