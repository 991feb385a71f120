<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import { describeDay } from '../../domain/day.ts';
import type { IndexView, Quadrant } from '../../domain/index-view.ts';
import { QUADRANTS } from '../../domain/synthetic-index.ts';
import { formatNumber } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import TermHint from '../components/TermHint.vue';
import { describePeriod } from '../words.ts';
import { tableOf, valueAxis } from './lines.ts';
import { formatPoints } from './words.ts';

const { view } = defineProps<{ view: IndexView }>();

const DATES_NAMED = 6;

const columns = computed(() => [
  { name: 'Synthetic Index', values: view.result.whole.index },
  { name: 'Spread Index', values: view.spread ?? [] },
]);
const points = computed(() =>
  view.result.days.flatMap((day, period) => {
    const [index, spread] = columns.value.map(({ values }) => values[period] ?? null);
    return index === null || spread === null ? [] : [{ day, index, spread }];
  }),
);

/** Round ends that hold the path and the divider, with room for the quadrants' names. */
function endsOf(values: number[]): [number, number] {
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const margin = (highest - lowest) / 4 || 1;
  const grain = 10 ** Math.floor(Math.log10(margin));
  return [grain * Math.floor((lowest - margin) / grain), grain * Math.ceil((highest + margin) / grain)];
}

const option = computed((): EChartsOption => {
  const { series, text, muted, surface } = chartColours.value;
  const { dividers } = view;
  const path = points.value;
  const [weak, strong] = endsOf([dividers.index, ...path.map(({ index }) => index)]);
  const [concentrated, widespread] = endsOf([dividers.spread, ...path.map(({ spread }) => spread)]);
  const corners = [
    ['strongConcentrated', concentrated, strong, 'insideTopLeft'],
    ['strongWidespread', widespread, strong, 'insideTopRight'],
    ['weakWidespread', widespread, weak, 'insideBottomRight'],
    ['weakConcentrated', concentrated, weak, 'insideBottomLeft'],
  ] as const satisfies [Quadrant, ...unknown[]][];
  const last = path.length - 1;
  const stride = Math.ceil(path.length / DATES_NAMED);
  const inner = { showMinLabel: false, showMaxLabel: false };
  return {
    grid: { left: 56, right: 24, top: 32, bottom: 48 },
    xAxis: {
      type: 'value',
      name: 'Spread Index (0: all in one place; 100: evenly spread)',
      nameLocation: 'middle',
      nameGap: 28,
      min: concentrated,
      max: widespread,
      axisLine: { onZero: false },
      axisLabel: {
        ...inner,
        formatter: (value: number) => (value < 0 || value > 100 ? '' : formatNumber(value)),
      },
      splitLine: { show: false },
    },
    yAxis: {
      ...valueAxis('Severity, in index points'),
      min: weak,
      max: strong,
      axisLine: { onZero: false },
      axisLabel: inner,
      splitLine: { show: false },
    },
    tooltip: {
      formatter(item) {
        const { day, index, spread } = path[[item].flat()[0].dataIndex];
        return `${describePeriod(day, view.result.step)}\nSeverity: ${formatNumber(index)}\nSpread: ${formatNumber(spread)}`;
      },
    },
    series: {
      type: 'line',
      symbol: 'circle',
      lineStyle: { width: 1.25, opacity: 0.6 },
      labelLayout: { hideOverlap: true },
      data: path.map(({ day, index, spread }, at) => ({
        value: [spread, index],
        symbolSize: at === last ? 13 : at % stride === 0 ? 8 : 4,
        itemStyle: { color: series[at === last ? 1 : 0] },
        label: {
          show: at === last || at % stride === 0,
          formatter: `${at === last ? 'Latest: ' : at === 0 ? 'Start: ' : ''}${describeDay(day)}`,
          color: text,
          fontWeight: at === last ? 600 : 400,
          textBorderColor: surface,
          textBorderWidth: 3,
        },
      })),
      markLine: {
        silent: true,
        symbol: 'none',
        label: { show: false },
        lineStyle: { color: muted },
        data: [{ xAxis: dividers.spread }, { yAxis: dividers.index }],
      },
      markArea: {
        silent: true,
        data: corners.map(([quadrant, spread, index, position]) => [
          {
            name: QUADRANTS[quadrant],
            coord: [dividers.spread, dividers.index],
            label: { position, color: muted, fontWeight: 600 },
            itemStyle: { color: quadrant === view.quadrant ? `${series[1]}18` : 'transparent' },
          },
          { coord: [spread, index] },
        ]),
      },
    },
  };
});
</script>

<template>
  <section class="card stack">
    <template v-if="points.length > 0">
      <ChartFrame
        title="Severity and spread"
        :option="option"
        :table="() => tableOf(view.result.days, columns)"
        :height="400"
      />
      <p class="muted">
        The path of the whole area through time. The
        <TermHint
          term="Spread Index"
          explanation="It is 0 when one place has all the new counts, and 100 when every place has as many as the others. It is the entropy of the places’ shares."
        />
        says how evenly <bdi>{{ view.spreadSignal }}</bdi> are shared among places. Strong means above this
        outbreak’s own mean index, {{ formatPoints(view.dividers.index) }}. Widespread means a Spread Index
        from {{ formatPoints(view.dividers.spread) }} up.
      </p>
    </template>
    <template v-else>
      <h2>Severity and spread</h2>
      <p class="muted">The Spread Index needs counts, such as cases, from at least two places.</p>
    </template>
  </section>
</template>
