import type { Database } from 'better-sqlite3';
import { REPORT_SECTIONS, type ReportChoices } from '../../../domain/report.ts';
import { parseStored } from './blobs.ts';

export function readReportChoices(database: Database): ReportChoices {
  const stored = database.prepare<[], string>('SELECT choices FROM report').pluck().get();
  return stored ? parseStored(stored) : { sections: REPORT_SECTIONS, comments: {}, path: null };
}
