import { WHOLE_AREA } from '../../../domain/place.ts';
import type { Comparison, Scores } from '../../../domain/score.ts';
import { formatNumber, formatPercent } from '../../../domain/words.ts';
import type { ChartTable } from '../../charts/option.ts';

interface ScoreColumn {
  key: Exclude<keyof Scores, 'model' | 'title'>;
  term: string;
  explanation: string;
  format(value: number): string;
}

export const SCORE_COLUMNS: ScoreColumn[] = [
  {
    key: 'wis',
    term: 'WIS',
    explanation:
      'Weighted interval score: how far the whole forecast lay from what happened, in the unit of the data. Wide intervals cost a little, and misses a lot. Lower is better.',
    format: formatNumber,
  },
  {
    key: 'relativeWis',
    term: 'Relative WIS',
    explanation:
      'The WIS divided by that of the baseline, which expects no change. Below 1 beats the baseline: 0.80 is 20% less error.',
    format: (value) => value.toFixed(2),
  },
  {
    key: 'mae',
    term: 'MAE',
    explanation:
      'Mean absolute error: the average gap between the median forecast and what happened. Lower is better.',
    format: formatNumber,
  },
  {
    key: 'rmse',
    term: 'RMSE',
    explanation: 'Root mean squared error: like MAE, but large misses count for much more. Lower is better.',
    format: formatNumber,
  },
  {
    key: 'coverage50',
    term: '50% coverage',
    explanation:
      'How often the outcome fell inside the 50% interval. Near 50% is best: far below, the model is too sure of itself; far above, too cautious.',
    format: formatPercent,
  },
  {
    key: 'coverage95',
    term: '95% coverage',
    explanation:
      'How often the outcome fell inside the 95% interval. Near 95% is best: far below, surprises are more common than the model says.',
    format: formatPercent,
  },
  {
    key: 'count',
    term: 'Forecasts',
    explanation:
      'How many forecasts could be checked against a report. Every model is scored on the same ones.',
    format: formatNumber,
  },
];

/** Every score of a comparison: overall, then by horizon, then by place. */
export function scoreTable({ overall, byHorizon, byPlace }: Comparison): ChartTable {
  const all: (Scores & { horizon?: number; location?: string })[] = [...overall, ...byHorizon, ...byPlace];
  return {
    headers: ['Place', 'Horizon', 'Model', ...SCORE_COLUMNS.map(({ term }) => term)],
    rows: all.map((scores) => [
      scores.location ?? WHOLE_AREA,
      scores.horizon ?? 'All',
      scores.model,
      ...SCORE_COLUMNS.map(({ key }) => scores[key]),
    ]),
  };
}
