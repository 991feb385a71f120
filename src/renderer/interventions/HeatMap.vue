<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import type { TopicLabelHeatMap } from '../../domain/classify.ts';
import { formatSigned } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';

const { heatMap } = defineProps<{ heatMap: TopicLabelHeatMap; train: string }>();

/** Odds of 22,000 to 1. The colours end here, so that one decisive topic does not wash out the rest. */
const STRONGEST = 10;

const names = computed(() => heatMap.topics.map(({ id, name }) => `${id}. ${name}`));

const option = computed((): EChartsOption => {
  const { series, surface } = chartColours.value;
  const data = heatMap.weights.flatMap((row, topic) => row.map((weight, label) => [label, topic, weight]));
  const largest = data.reduce((most, cell) => Math.max(most, Math.abs(cell[2])), 0.1);
  const end = Math.min(STRONGEST, largest);
  const [more, less] = largest > end ? ['≥ ', '≤ '] : ['', ''];
  return {
    grid: { left: 230, right: 130, top: 110, bottom: 4 },
    xAxis: {
      type: 'category',
      position: 'top',
      data: heatMap.labels,
      axisLabel: { interval: 0, hideOverlap: false, rotate: 35, width: 165, overflow: 'truncate' },
    },
    yAxis: {
      type: 'category',
      inverse: true,
      data: names.value,
      axisLabel: { interval: 0, hideOverlap: false, width: 220, overflow: 'truncate' },
    },
    visualMap: {
      min: -end,
      max: end,
      right: 0,
      top: 110,
      text: [`For: ${more}${formatSigned(end)}`, `Against: ${less}${formatSigned(-end)}`],
      inRange: { color: [series[0], surface, series[1]] },
    },
    tooltip: {
      formatter: (point) => {
        const [label, topic, weight] = [point].flat()[0].value as number[];
        return `${names.value[topic]}\n${heatMap.labels[label]}\n${formatSigned(weight)} in log odds`;
      },
    },
    series: { type: 'heatmap', data, itemStyle: { borderColor: surface, borderWidth: 1 } },
  };
});

const table = () => ({
  headers: ['Topic', ...heatMap.labels],
  rows: heatMap.weights.map((row, topic) => [names.value[topic], ...row]),
});
</script>

<template>
  <section class="card">
    <ChartFrame
      title="Which topics speak for which measures (log odds)"
      :option
      :table
      :height="114 + Math.max(180, 17 * names.length)"
    />
    <p class="muted">
      These are the topics of <bdi>{{ train }}</bdi>. An orange cell means that the topic makes the measure
      likelier in an article, and a blue one less likely. Point at a cell for its full names.
    </p>
  </section>
</template>
