import type { EChartsOption, LineSeriesOption } from 'echarts';
import { formatDay, type Day } from '../../domain/day.ts';
import type { IndexOutline } from '../../domain/synthetic-index.ts';
import type { ChartTable } from '../charts/option.ts';
import { chartColours } from '../charts/theme.ts';
import { dayAt, timeOf } from '../charts/time.ts';
import { describePeriod } from '../words.ts';
import { formatKnown } from './words.ts';

/** A longer legend is paged, to keep it off the chart. */
const MOST_LISTED = 12;

type Periods = Pick<IndexOutline, 'days' | 'step'>;

/** A named series with a value for each period of the index. */
export interface Column {
  name: string;
  values: (number | null)[];
}

export function lineOf(days: Day[], { name, values }: Column, colour: string, style = {}): LineSeriesOption {
  return {
    type: 'line',
    name,
    color: colour,
    symbol: 'none',
    lineStyle: { width: 1.5, ...style },
    data: days.map((day, period) => [timeOf(day), values[period]]),
  };
}

/** The first colour is the index's own. When the others run out they come round again, dotted. */
export function partLine(days: Day[], column: Column, at: number): LineSeriesOption {
  const colours = [...chartColours.value.series.slice(1), chartColours.value.muted];
  return lineOf(days, column, colours[at % colours.length], {
    type: at < colours.length ? 'solid' : 'dotted',
  });
}

/** A time axis, a legend, and a tooltip that gives every column's value. */
export function overTime({ days, step }: Periods, columns: Column[]): EChartsOption {
  return {
    grid: { left: 56, right: 24, top: 32, bottom: 76 },
    legend: { type: columns.length > MOST_LISTED ? 'scroll' : 'plain', bottom: 0, itemStyle: { opacity: 0 } },
    xAxis: { type: 'time', axisLine: { onZero: false }, min: timeOf(days[0]), max: timeOf(days.at(-1)!) },
    tooltip: {
      trigger: 'axis',
      formatter(items) {
        const day = dayAt(([items].flat()[0].value as number[])[0]);
        const period = days.indexOf(day);
        const lines = columns.map(({ name, values }) => `${name}: ${formatKnown(values[period])}`);
        return [describePeriod(day, step), ...lines].join('\n');
      },
    },
  };
}

export function valueAxis(name: string) {
  return { type: 'value', name, scale: true, nameTextStyle: { align: 'left' } } as const;
}

export function tableOf(days: Day[], columns: Column[]): ChartTable {
  return {
    headers: ['Date', ...columns.map(({ name }) => name)],
    rows: days.map((day, period) => [formatDay(day), ...columns.map(({ values }) => values[period])]),
  };
}
