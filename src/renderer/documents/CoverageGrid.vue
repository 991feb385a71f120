<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import type { Coverage } from '../../domain/collection.ts';
import { describeDay, formatDay } from '../../domain/day.ts';
import type { Day } from '../../domain/day.ts';
import { counted } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { drawRun, placeGrid } from '../charts/place-grid.ts';
import { shadesFrom } from '../charts/theme.ts';
import PageButtons from '../components/PageButtons.vue';
import { usePages } from '../composables/usePages.ts';

const { coverage } = defineProps<{ coverage: Coverage }>();
const emit = defineEmits<{ pick: [cell: { placeId: number | null; name: string; week: Day }] }>();

const rows = computed(() =>
  coverage.places.map((place, index) => ({
    ...place,
    counts: Array.from(
      coverage.counts.subarray(index * coverage.weeks.length, (index + 1) * coverage.weeks.length),
    ),
  })),
);
const pages = usePages(() => rows.value, 15);

const option = computed((): EChartsOption => {
  const days = coverage.weeks.map(describeDay);

  const data = pages.shown.flatMap(({ counts }, row) =>
    counts.flatMap((count, week) => (count ? [[week, week, row, count]] : [])),
  );
  const max = data.reduce((most, cell) => Math.max(most, cell[3]), 2);
  return {
    ...placeGrid(
      pages.shown.map(({ name }) => name),
      days,
    ),
    visualMap: {
      min: 1,
      max,
      dimension: 3,
      orient: 'horizontal',
      left: 'center',
      bottom: 0,
      padding: 0,
      itemWidth: 12,
      text: [counted(max, 'document'), '1'],
      inRange: { color: shadesFrom(0.2) },
    },
    tooltip: {
      formatter: (point) => {
        const [week, , row, count] = [point].flat()[0].value as number[];
        return `${pages.shown[row].name}\nThe week to ${days[week]}\n${counted(count, 'document')}`;
      },
    },
    series: [{ type: 'custom', renderItem: drawRun, encode: { x: [0, 1], y: 2 }, data }],
  };
});

const table = () => ({
  headers: ['Location', ...coverage.weeks.map(formatDay)],
  rows: rows.value.map(({ name, counts }) => [name, ...counts]),
});

function pick(cell: unknown): void {
  const [week, , row] = cell as number[];
  const { id, name } = pages.shown[row];
  emit('pick', { placeId: id, name, week: coverage.weeks[week] });
}
</script>

<template>
  <section class="card">
    <ChartFrame
      title="Documents by place and week"
      :option
      :table
      :height="60 + Math.min(28 * pages.shown.length, 270)"
      @pick="pick($event.value)"
    >
      <template #controls><PageButtons :pages /></template>
    </ChartFrame>
  </section>
</template>
