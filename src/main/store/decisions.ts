import type { Database } from 'better-sqlite3';
import type { DecisionSettings } from '../../domain/decisions.ts';

/** No forecast reads these, so the data's revision stays as it is. */
export function saveDecisionSettings(database: Database, signal: string, settings: DecisionSettings): void {
  database
    .prepare('INSERT OR REPLACE INTO decision_settings VALUES (?, ?)')
    .run(signal, JSON.stringify(settings));
}
