import { formatDay, type Day } from './day.ts';
import { scoreTable } from './score-table.ts';
import type { Comparison, Scores } from './score.ts';
import type { Step } from './step.ts';

/** The method of the runs that hold forecasts made elsewhere. */
export const IMPORTED_METHOD = 'imported forecasts';

export interface ImportedModel {
  model: string;
  origins: Day[];
}

export interface RecordEntry {
  runId: number;
  model: string;
  title: string;
  step: Step;
  origin: Day;
  /** Made when later reports were already in the project, so no part of the totals. */
  hindsight: boolean;
  /** Null until an outcome is known. */
  scores: Scores | null;
}

/** How the project's stored forecasts of one signal have done so far. */
export interface IssuedRecord {
  signal: string;
  /** The finding in words. */
  headline: string;
  /** Newest first. */
  entries: RecordEntry[];
  /** Each model's issued forecasts against the baseline, the model last used first. */
  totals: { model: string; step: Step; scores: Scores; comparison: Comparison }[];
}

/** The entries as text, the same in the window, the terminal and the report. */
export function recordTable({ entries }: IssuedRecord): { headers: string[]; rows: string[][] } {
  const [, ...measures] = scoreTable([]).headers;
  return {
    headers: ['Data up to', 'Model', 'Step', 'Status', ...measures],
    rows: entries.map(({ origin, title, step, hindsight, scores }) => [
      formatDay(origin),
      title,
      step,
      hindsight ? 'Made afterwards' : scores ? 'Scored' : 'Waiting for reports',
      ...(scores ? scoreTable([scores]).rows[0].slice(1) : measures.map(() => '')),
    ]),
  };
}
