import type { Scores } from './score.ts';
import { formatNumber, formatPercent } from './words.ts';

/** Scores as text, the same in the terminal and in the report. */
export function scoreTable(scores: readonly Scores[]): { headers: string[]; rows: string[][] } {
  return {
    headers: ['Model', 'Forecasts', 'WIS', 'Relative WIS', 'MAE', 'RMSE', '50% coverage', '95% coverage'],
    rows: scores.map((row) => [
      row.title === row.model ? row.model : `${row.title} (${row.model})`,
      formatNumber(row.count),
      formatNumber(row.wis),
      row.relativeWis?.toFixed(3) ?? '',
      formatNumber(row.mae),
      formatNumber(row.rmse),
      formatPercent(row.coverage50),
      formatPercent(row.coverage95),
    ]),
  };
}
