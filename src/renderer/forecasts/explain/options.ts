import type { EChartsOption } from 'echarts';
import type { ExplanationView } from '../../../domain/explanation-view.ts';
import { formatNumber } from '../../../domain/words.ts';
import { chartColours } from '../../charts/theme.ts';

export interface Bar {
  label: string;
  value: number;
  /** The value in words, written at the bar's end. */
  text: string;
  colour?: string;
}

/** The option and the height of a chart of named, horizontal bars. */
export function barChart(
  bars: Bar[],
  unit: string,
  labelWidth: number,
  scale: { type: 'value'; max?: number; interval?: number } | { type: 'log'; min: number } = {
    type: 'value',
  },
): { option: EChartsOption; height: number } {
  const { text } = chartColours.value;
  const option: EChartsOption = {
    grid: { left: labelWidth + 12, right: 64, top: 4, bottom: 44 },
    tooltip: {
      formatter: (item) => {
        const bar = bars[[item].flat()[0].dataIndex];
        return `${bar.label}\n${bar.text}`;
      },
    },
    xAxis: { ...scale, name: unit, nameLocation: 'middle', nameGap: 26, splitNumber: 3 },
    yAxis: [
      { data: bars.map(({ label }) => label), axisLabel: { width: labelWidth, overflow: 'break' as const } },
      { data: bars.map((bar) => bar.text), axisLabel: {}, axisLine: { show: false } },
    ].map((axis) => ({
      ...axis,
      type: 'category',
      inverse: true,
      axisTick: { show: false },
      axisLabel: { ...axis.axisLabel, color: text, lineHeight: 13, interval: 0, hideOverlap: false },
    })),
    series: {
      type: 'bar',
      barMaxWidth: 16,
      barMinHeight: 1,
      data: bars.map(({ value, colour }) => ({ value, itemStyle: { color: colour } })),
    },
  };
  return { option, height: 48 + 30 * bars.length };
}

export function tuningOption(trials: ExplanationView['tuning']['trials']): EChartsOption {
  const { muted, series } = chartColours.value;
  return {
    grid: { left: 56, right: 12, top: 36, bottom: 44 },
    legend: { top: 0, right: 0 },
    tooltip: {
      trigger: 'axis',
      formatter: (items) => {
        const { dataIndex } = [items].flat()[0];
        const { error, best } = trials[dataIndex];
        return `Trial ${dataIndex + 1}\nError ${formatNumber(error)}\nBest so far ${formatNumber(best)}`;
      },
    },
    xAxis: {
      type: 'category',
      name: 'Trial',
      nameLocation: 'middle',
      nameGap: 26,
      data: trials.map((_, index) => index + 1),
    },
    yAxis: {
      type: 'value',
      name: 'Cross-validation error',
      nameTextStyle: { align: 'left' },
      scale: true,
      splitNumber: 3,
    },
    series: [
      {
        type: 'scatter',
        name: 'Each trial',
        color: muted,
        symbolSize: 7,
        data: trials.map(({ error }) => error),
      },
      {
        type: 'line',
        name: 'Best so far',
        color: series[0],
        step: 'end',
        symbol: 'none',
        data: trials.map(({ best }) => best),
      },
    ],
  };
}
