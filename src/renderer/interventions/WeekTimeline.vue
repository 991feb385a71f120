<script setup lang="ts">
import type { CustomSeriesRenderItem, EChartsOption } from 'echarts';
import { computed } from 'vue';
import { describeDay, formatDay } from '../../domain/day.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { drawRun, placeGrid } from '../charts/place-grid.ts';
import { chartColours } from '../charts/theme.ts';
import PageButtons from '../components/PageButtons.vue';
import type { Pages } from '../composables/usePages.ts';
import { CHANCES, describeCell, type Cursor, type Grid } from './grid.ts';

const { grid } = defineProps<{ grid: Grid }>();
const cursor = defineModel<Cursor>({ required: true });
const emit = defineEmits<{ open: [] }>();

const ROWS = 14;
const MOVES: Record<string, [places: number, weeks: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-ROWS, 0],
  PageDown: [ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

function move(places: number, weeks: number): void {
  const within = (index: number, length: number) => Math.max(0, Math.min(length - 1, index));
  cursor.value = {
    place: within(cursor.value.place + places, grid.places.length),
    week: within(cursor.value.week + weeks, grid.weeks.length),
  };
}

function onKey(event: KeyboardEvent): void {
  if (event.key === 'Enter') emit('open');
  else if (event.key in MOVES) move(...MOVES[event.key]);
  else return;
  event.preventDefault();
}

/** The page shown is the one that holds the cursor. */
const pages = computed((): Pages<Grid['places'][number]> => {
  const start = cursor.value.place - (cursor.value.place % ROWS);
  const shown = grid.places.slice(start, start + ROWS);
  return { start, shown, total: grid.places.length, turn: (by) => move(by * ROWS, 0) };
});

const drawOutline: CustomSeriesRenderItem = (parameters, api) => ({
  ...(drawRun(parameters, api) as { type: 'rect' }),
  style: { fill: 'none', stroke: chartColours.value.series[0], lineWidth: 3 },
});

const option = computed((): EChartsOption => {
  const { start, shown } = pages.value;
  const { text, surface, muted, blank } = chartColours.value;
  const cells = shown.flatMap((_, row) =>
    grid.weeks.map((_, week) => ({ at: [week, week, row], ...grid.cellAt({ place: start + row, week }) })),
  );
  const classes = CHANCES.map(({ label, colour }, index) => ({
    name: label,
    color: colour,
    cells: cells.filter(
      ({ chance }) => CHANCES.findLastIndex(({ from }) => (chance ?? NaN) >= from) === index,
    ),
  }));
  const silent = { name: 'No news', color: blank, cells: cells.filter(({ chance }) => chance === null) };
  const axes = placeGrid(
    shown.map(({ name }) => name),
    grid.weeks.map(describeDay),
  );
  const block = { type: 'custom' as const, encode: { x: [0, 1], y: 2 } };
  return {
    ...axes,
    grid: { ...axes.grid, top: 22 },
    legend: { bottom: 0, padding: 0, itemWidth: 14, selectedMode: false },
    tooltip: {
      formatter: (point) => describeCell(grid, cursorAt([point].flat()[0].value)).join('\n'),
    },
    series: [
      ...[silent, ...classes].map(({ name, color, cells }) => ({
        ...block,
        name,
        color,
        renderItem: drawRun,
        data: cells.map(({ at }) => at),
      })),
      {
        type: 'scatter',
        name: 'Recorded change',
        z: 4,
        symbolSize: 7,
        encode: { x: 0, y: 2 },
        itemStyle: { color: text, borderColor: surface, opacity: 1 },
        data: cells.filter(({ recorded }) => recorded).map(({ at }) => at),
        markLine: {
          silent: true,
          symbol: 'none',
          lineStyle: { color: muted },
          label: { formatter: 'Next week', position: 'start', color: text },
          data: grid.nextWeek < 0 ? [] : [{ xAxis: grid.nextWeek }],
        },
      },
      {
        ...block,
        z: 5,
        silent: true,
        renderItem: drawOutline,
        data: [[cursor.value.week, cursor.value.week, cursor.value.place - start]],
      },
    ],
  };
});

function cursorAt(value: unknown): Cursor {
  const [week, , row] = value as number[];
  return { place: pages.value.start + row, week };
}

function pick(value: unknown): void {
  cursor.value = cursorAt(value);
  emit('open');
}

const table = () => ({
  headers: ['Location', ...grid.weeks.map(formatDay)],
  rows: grid.places.map(({ name }, place) => [
    name,
    ...grid.weeks.map((_, week) => grid.cellAt({ place, week }).chance),
  ]),
});
</script>

<template>
  <section
    class="card"
    role="application"
    tabindex="0"
    aria-label="Timeline. The arrow keys move, and Enter opens a week."
    @keydown.self="onKey"
  >
    <ChartFrame
      :title="`Chance of a change, by place and week: ${grid.label}`"
      :option
      :table
      :height="80 + Math.min(30 * pages.shown.length, 280)"
      @pick="pick($event.value)"
    >
      <template #controls><PageButtons :pages /></template>
    </ChartFrame>
    <div class="row">
      <p role="status" dir="auto">{{ describeCell(grid, cursor).join('. ') }}.</p>
      <p class="muted push">Click a week, or use the arrow keys and Enter.</p>
    </div>
  </section>
</template>
