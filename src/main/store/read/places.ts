import type { Database } from 'better-sqlite3';
import type { Place, Population } from '../../../domain/place.ts';

export function readPlaces(database: Database): Place[] {
  const rows = database
    .prepare<[], Pick<Place, 'id' | 'name' | 'parentId' | 'mergedInto'> & { leftOut: number }>(
      `SELECT id, name, parent_id AS parentId, merged_into AS mergedInto, left_out AS leftOut
       FROM places WHERE import_id IN published_imports ORDER BY id`,
    )
    .all();
  const places = new Map<number, Place>(
    rows.map((row) => [
      row.id,
      { ...row, leftOut: row.leftOut === 1, aliases: [], codes: [], populations: [], neighbours: [] },
    ]),
  );

  const names = database.prepare<[], { placeId: number; kind: string; text: string }>(
    `SELECT place_id AS placeId, kind, text FROM place_names WHERE import_id IN published_imports ORDER BY rowid`,
  );
  for (const { placeId, kind, text } of names.all()) {
    places.get(placeId)?.[kind === 'code' ? 'codes' : 'aliases'].push(text);
  }

  // Beside max(), SQLite takes the other columns from the row that has it: the latest import's figure holds.
  const populations = database.prepare<[], Population & { placeId: number }>(
    `SELECT place_id AS placeId, day, people, max(import_id) FROM populations
     WHERE import_id IN published_imports GROUP BY place_id, day ORDER BY place_id, day`,
  );
  for (const { placeId, day, people } of populations.all())
    places.get(placeId)?.populations.push({ day, people });

  // An import of boundaries derives every pair afresh, so only the latest counts. Then a user's edits have the last word.
  const pairs = database.prepare<[], { one: number; other: number }>(
    `SELECT min(place_id, neighbour_id) AS one, max(place_id, neighbour_id) AS other FROM neighbours
     WHERE import_id IS NULL OR import_id = (SELECT max(id) FROM imports WHERE published AND kind = 'boundaries')
     GROUP BY one, other HAVING coalesce(max(touching) FILTER (WHERE import_id IS NULL), max(touching))
     ORDER BY one, other`,
  );
  for (const { one, other } of pairs.all()) {
    places.get(one)?.neighbours.push(other);
    places.get(other)?.neighbours.push(one);
  }
  return [...places.values()];
}

export function readPlaceNames(database: Database): Map<number, string> {
  return new Map(readPlaces(database).map(({ id, name }) => [id, name]));
}

/** The places of which the project has documents or recorded measures, and nothing else. */
export function readDocumentPlaceIds(database: Database): Set<number> {
  const ids = database.prepare<[], number>(
    `SELECT id FROM places WHERE import_id IN (SELECT id FROM imports WHERE kind IN ('documents', 'interventions'))
     EXCEPT SELECT place_id FROM observations EXCEPT SELECT place_id FROM populations
     EXCEPT SELECT place_id FROM boundaries EXCEPT SELECT place_id FROM neighbours EXCEPT SELECT neighbour_id FROM neighbours
     EXCEPT SELECT parent_id FROM places EXCEPT SELECT merged_into FROM places`,
  );
  return new Set(ids.pluck().all());
}
