<script setup lang="ts">
import type { EChartsOption, LineSeriesOption } from 'echarts';
import { computed } from 'vue';
import { describeDay } from '../../domain/day.ts';
import { reproductionTable } from '../../domain/decision-tables.ts';
import { describeEstimate, type PlaceReproduction, type ReproductionView } from '../../domain/decisions.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import { timeOf } from '../charts/time.ts';

const { view, place } = defineProps<{ view: ReproductionView; place: PlaceReproduction }>();

function describeWindow(index: number): string {
  const day = view.days[index];
  const estimate = { median: place.median[index], low: place.low[index], high: place.high[index] };
  return `${describeDay(day)}\n${Number.isNaN(estimate.median) ? 'No estimate' : describeEstimate({ day, cases: null, estimate })}`;
}

const option = computed((): EChartsOption => {
  const { series, muted } = chartColours.value;
  const line = (values: Float64Array, style: LineSeriesOption): LineSeriesOption => ({
    type: 'line',
    data: Array.from(view.days, (day, index) => [timeOf(day), values[index]]),
    emphasis: { disabled: true },
    ...style,
  });
  const edge = { stack: 'interval', symbol: 'none', lineStyle: { opacity: 0 } };
  return {
    grid: {
      left: 4,
      right: 16,
      top: 36,
      bottom: 4,
      outerBoundsMode: 'same',
      outerBoundsContain: 'axisLabel',
    },
    tooltip: { trigger: 'axis', formatter: (points) => describeWindow([points].flat()[0].dataIndex) },
    xAxis: { type: 'time', splitNumber: 4 },
    yAxis: {
      type: 'value',
      name: 'New cases from each case, with the 95% interval',
      nameTextStyle: { align: 'left' },
    },
    series: [
      line(place.low, edge),
      line(
        place.high.map((high, index) => high - place.low[index]),
        { ...edge, areaStyle: { color: series[0], opacity: 0.25 } },
      ),
      line(place.median, {
        color: series[0],
        symbol: 'circle',
        symbolSize: view.days.length > 100 ? 2 : 5,
        markLine: {
          silent: true,
          symbol: 'none',
          label: { show: false },
          lineStyle: { color: muted },
          data: [{ yAxis: 1 }],
        },
      }),
    ],
  };
});
</script>

<template>
  <ChartFrame
    :title="`${place.name}: reproduction number`"
    :option
    :table="() => reproductionTable({ ...view, whole: place, places: [] })"
    :height="260"
  />
</template>
