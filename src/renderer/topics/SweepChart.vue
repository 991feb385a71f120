<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import type { TopicSweep } from '../../domain/topic-views.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';

const { sweep } = defineProps<{ sweep: TopicSweep }>();

const table = () => ({
  headers: ['Topics', 'Quality', 'Coherence', 'Diversity', 'Perplexity'],
  rows: sweep.candidates.map(({ topics, measures: { distinctive, perplexity } }) => [
    topics,
    distinctive.quality,
    distinctive.coherence,
    distinctive.diversity,
    perplexity,
  ]),
});

const option = computed((): EChartsOption => ({
  grid: { left: 56, right: 48, top: 30, bottom: 44 },
  xAxis: { type: 'value', name: 'Number of topics', nameLocation: 'middle', nameGap: 28 },
  yAxis: { type: 'value', name: 'Quality', axisLabel: { formatter: (value: number) => value.toFixed(2) } },
  series: [
    {
      type: 'line',
      data: table().rows.map((row) => row.slice(0, 2)),
      markLine: {
        symbol: 'none',
        label: { formatter: 'Recommended', color: chartColours.value.text },
        data: [{ xAxis: sweep.recommended }],
      },
    },
  ],
}));
</script>

<template>
  <p class="finding">{{ sweep.headline }}</p>
  <p v-if="sweep.stale" class="muted">The documents have changed since this comparison.</p>
  <ChartFrame title="Quality by number of topics" :option :table :height="240" />
</template>
