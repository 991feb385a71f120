import type { Database } from 'better-sqlite3';
import { startingSettings, type DecisionSettings } from '../../../domain/decisions.ts';
import { parseStored } from './blobs.ts';

export function readDecisionSettings(database: Database, signal: string): DecisionSettings {
  const stored = database
    .prepare<[string], string>('SELECT settings FROM decision_settings WHERE signal = ?')
    .pluck()
    .get(signal);
  return stored === undefined ? startingSettings(signal) : (parseStored(stored) as DecisionSettings);
}
