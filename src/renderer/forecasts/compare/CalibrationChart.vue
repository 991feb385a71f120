<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import type { Calibration } from '../../../domain/score.ts';
import { formatPercent } from '../../../domain/words.ts';
import ChartFrame from '../../charts/ChartFrame.vue';
import { chartColours } from '../../charts/theme.ts';

const { calibration } = defineProps<{ calibration: Calibration[] }>();

const axis = (name: string, nameGap: number) =>
  ({
    type: 'value',
    min: 0,
    max: 1,
    name,
    nameGap,
    nameLocation: 'middle',
    axisLabel: { formatter: formatPercent },
  }) as const;

const option = computed<EChartsOption>(() => ({
  grid: { left: 64, right: 230, top: 16, bottom: 48 },
  legend: {
    type: 'scroll',
    itemStyle: { opacity: 0 },
    orient: 'vertical',
    right: 0,
    top: 16,
    textStyle: { width: 170, overflow: 'truncate' },
  },
  tooltip: {
    formatter(point) {
      const [{ seriesName, value }] = [point].flat();
      const [nominal, observed] = value as number[];
      return `${seriesName}\n${formatPercent(observed)} of outcomes fell below its ${+(100 * nominal).toFixed(1)}% quantile`;
    },
  },
  xAxis: axis('Stated chance that the outcome falls below a forecast value', 30),
  yAxis: axis('How often it did', 46),
  series: [
    ...calibration.map(({ title, points }, rank) => ({
      type: 'line' as const,
      name: title,
      data: points.map(({ nominal, observed }) => [nominal, observed]),
      symbolSize: rank === 0 ? 6 : 3,
      lineStyle: { width: rank === 0 ? 3 : 1.25 },
    })),
    {
      type: 'line',
      name: 'Perfect calibration',
      data: [
        [0, 0],
        [1, 1],
      ],
      symbol: 'none',
      silent: true,
      color: chartColours.value.muted,
      lineStyle: { type: 'dashed', width: 1.25 },
    },
  ],
}));

const table = () => ({
  headers: ['Model', 'Nominal level', 'Observed share'],
  rows: calibration.flatMap(({ model, points }) =>
    points.map(({ nominal, observed }) => [model, nominal, observed]),
  ),
});
</script>

<template>
  <section class="card stack" aria-label="Calibration">
    <ChartFrame title="Calibration: do the stated chances come true?" :option :table :height="320" />
    <p class="muted">
      A model whose chances can be trusted follows the dashed line. Above it, its forecasts were too high;
      below it, too low. A curve flatter than the line means ranges that were too narrow, and a steeper one,
      too wide.
    </p>
  </section>
</template>
