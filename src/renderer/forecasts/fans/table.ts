import { formatDay } from '../../../domain/day.ts';
import type { ChartTable } from '../../charts/option.ts';
import type { Measure } from './measure.ts';
import type { Panel } from './option.ts';

const COLUMNS = {
  median: 'Forecast (median)',
  low50: '50% interval, low',
  high50: '50% interval, high',
  low95: '95% interval, low',
  high95: '95% interval, high',
} as const;

/** The numbers that the panels draw, a row for each place and period. */
export function panelTable(panels: Panel[], { step, unit }: Measure): ChartTable {
  const fields = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  const rows = panels.flatMap(({ name, reports, points }) => {
    const reported = new Map(reports.map(({ day, value }) => [day, value]));
    const forecast = new Map(points.map((point) => [point.day, point]));
    const days = [...new Set([...reported.keys(), ...forecast.keys()])].sort((a, b) => a - b);
    return days.map((day) => [
      name,
      formatDay(day),
      unit,
      reported.get(day) ?? null,
      ...fields.map((field) => forecast.get(day)?.[field] ?? null),
    ]);
  });
  return {
    headers: ['Place', `Last day of the ${step}`, 'Unit', 'Reported', ...Object.values(COLUMNS)],
    rows,
  };
}
