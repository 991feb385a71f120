import type { Database } from 'better-sqlite3';
import type { Boundary } from '../../../domain/boundary.ts';
import { parseStored } from './blobs.ts';

/** Each place's latest boundary, by its stored id. */
export function readBoundaries(database: Database): Map<number, Boundary> {
  const rows = database.prepare<[], { placeId: number; geometry: string }>(
    `SELECT place_id AS placeId, geometry, max(import_id) FROM boundaries
     WHERE import_id IN published_imports GROUP BY place_id`,
  );
  return new Map(rows.all().map(({ placeId, geometry }) => [placeId, parseStored(geometry)]));
}

export function hasBoundaries(database: Database): boolean {
  return (
    database.prepare('SELECT 1 FROM boundaries WHERE import_id IN published_imports').get() !== undefined
  );
}
