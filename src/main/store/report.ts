import type { Database } from 'better-sqlite3';
import type { ReportChoices } from '../../domain/report.ts';
import { readReportChoices } from './read/report.ts';

export function changeReportChoices(database: Database, change: Partial<ReportChoices>): void {
  database
    .prepare('INSERT OR REPLACE INTO report (id, choices) VALUES (1, ?)')
    .run(JSON.stringify({ ...readReportChoices(database), ...change }));
}
