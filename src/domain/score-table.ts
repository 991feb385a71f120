import type { Scores } from './score.ts';
import { formatNumber } from './words.ts';

const percent = (share: number) => `${Math.round(100 * share)}%`;

/** Scores as text, the same in the terminal and in the report. */
export function scoreTable(scores: readonly Scores[]): { headers: string[]; rows: string[][] } {
  return {
    headers: ['Model', 'Forecasts', 'WIS', 'Relative WIS', 'MAE', 'RMSE', '50% coverage', '95% coverage'],
    rows: scores.map((row) => [
      row.model,
      formatNumber(row.count),
      formatNumber(row.wis),
      row.relativeWis?.toFixed(3) ?? '',
      formatNumber(row.mae),
      formatNumber(row.rmse),
      percent(row.coverage50),
      percent(row.coverage95),
    ]),
  };
}
