<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { NCheckbox } from 'naive-ui';
import { computed, ref } from 'vue';
import { describeDay, formatDay } from '../../domain/day.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { counted, listed } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { drawRun, placeGrid } from '../charts/place-grid.ts';
import { chartColours } from '../charts/theme.ts';
import PlaceSearch from '../components/PlaceSearch.vue';
import { useSearch } from '../composables/useSearch.ts';
import PageButtons from '../components/PageButtons.vue';
import { usePages } from '../composables/usePages.ts';
import { describePeriod } from '../words.ts';
import { COVERAGE_STATES, coverageAt, coverageRuns } from './coverage.ts';
import { valuesOf } from './curve.ts';

const { overview } = defineProps<{ overview: SeriesOverview }>();

const PAGE_SIZE = 25;
const gapsFirst = ref(false);

const places = computed(() => {
  const rows = overview.places.map(({ name }, index) => ({
    name,
    index,
    gaps: valuesOf(overview, index).reduce((gaps, value) => gaps + Number(Number.isNaN(value)), 0),
  }));
  return gapsFirst.value ? rows.sort((one, other) => other.gaps - one.gaps) : rows;
});
const { search, found } = useSearch(
  () => places.value,
  (place) => place.name,
);
const pages = usePages(() => found.value, PAGE_SIZE);

const finding = computed(() => {
  const { days, step, signal } = overview;
  // A period that is still under way is unknown everywhere.
  const latest = Math.max(
    0,
    overview.knownPlaces.findLastIndex((count) => count > 0),
  );
  const unknown = overview.places.filter((_, index) => Number.isNaN(valuesOf(overview, index)[latest]));
  const period = describePeriod(days[latest], step);
  if (unknown.length === 0) return `${period}: every place has a figure for ${signal.name}.`;
  const names = listed(
    unknown.map(({ name }) => name),
    8,
  );
  return `${period}: the figure for ${signal.name} is unknown in ${counted(unknown.length, 'place')} (${names}).`;
});

const option = computed((): EChartsOption => {
  const { series, grid } = chartColours.value;
  const colours = [series[0], `${series[0]}66`, series[1], grid];
  const days = Array.from(overview.days, describeDay);
  const runs = pages.shown.flatMap(({ index }, row) =>
    coverageRuns(overview, index).map((run) => ({ ...run, row })),
  );
  return {
    ...placeGrid(
      pages.shown.map((place) => place.name),
      days,
    ),
    legend: { bottom: 0, itemWidth: 12, itemHeight: 12, selectedMode: false },
    tooltip: {
      formatter: (point) => {
        const { seriesName, value } = [point].flat()[0];
        const [first, last, row] = value as number[];
        const when =
          first === last
            ? `The ${overview.step} to ${days[first]}`
            : `${counted(last - first + 1, overview.step)}, ending from ${days[first]} to ${days[last]}`;
        return `${pages.shown[row].name}\n${when}\n${seriesName}`;
      },
    },
    series: COVERAGE_STATES.map((name, state) => ({
      type: 'custom' as const,
      name,
      color: colours[state],
      renderItem: drawRun,
      encode: { x: [0, 1], y: 2 },
      data: runs.filter((run) => run.state === state).map(({ first, last, row }) => [first, last, row]),
    })).filter(({ data }) => data.length > 0),
  };
});

function table() {
  return {
    headers: ['Location', ...Array.from(overview.days, formatDay)],
    rows: found.value.map(({ name, index }) => [
      name,
      ...Array.from(overview.days, (_, period) => COVERAGE_STATES[coverageAt(overview, index, period)]),
    ]),
  };
}
</script>

<template>
  <p class="finding">{{ finding }}</p>
  <section class="card stack">
    <div class="row">
      <PlaceSearch v-model="search" />
      <NCheckbox v-model:checked="gapsFirst">Most gaps first</NCheckbox>
      <PageButtons class="push" :pages />
    </div>
    <ChartFrame
      v-if="pages.shown.length > 0"
      :title="`Reports of ${overview.signal.name}, by place and ${overview.step}`"
      :option
      :table
      :height="60 + Math.min(28 * pages.shown.length, 360)"
    />
    <p v-else class="muted">No place has that name.</p>
    <p class="muted">
      A report that spans several periods is shared evenly among their days. A count is unknown if any day of
      its period is, as before a first running total.
    </p>
  </section>
</template>
