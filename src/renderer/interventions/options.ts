import type { EChartsOption } from 'echarts';
import { formatNumber } from '../../domain/words.ts';
import { chartColours } from '../charts/theme.ts';

/** A bar for each topic or word: to the right if it speaks for a label, to the left if against. */
export function weightBars(bars: { name: string; value: number }[], unit: string): EChartsOption {
  const [against, towards] = chartColours.value.series;
  return {
    grid: { left: 210, right: 24, top: 4, bottom: 44 },
    tooltip: {
      formatter: (bar) => `${[bar].flat()[0].name}\n${formatNumber(Number([bar].flat()[0].value))}`,
    },
    xAxis: { type: 'value', name: unit, nameLocation: 'middle', nameGap: 28, splitNumber: 3 },
    yAxis: {
      type: 'category',
      inverse: true,
      data: bars.map(({ name }) => name),
      axisLabel: { interval: 0, width: 200, overflow: 'truncate' },
    },
    series: {
      type: 'bar',
      barMaxWidth: 16,
      data: bars.map(({ value }) => ({ value, itemStyle: { color: value < 0 ? against : towards } })),
    },
  };
}
