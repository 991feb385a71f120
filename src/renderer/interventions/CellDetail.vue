<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { NSpin } from 'naive-ui';
import { computed } from 'vue';
import { describeDay, formatDay, type Day } from '../../domain/day.ts';
import { formatPercent } from '../../domain/words.ts';
import { call } from '../api.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import MarkedArticle from '../documents/MarkedArticle.vue';
import { weightBars } from './options.ts';

const { placeId, week, label, estimates } = defineProps<{
  /** By week, as the timeline shows them. */
  estimates: (number | null)[];
  placeId: number;
  week: Day;
  label: string;
}>();

const SHOWN_TOPICS = 6;

const { data: cell, error } = useQuery(() => call('interventions.cell', { placeId, week, label }));
const { data: documents, error: readError } = useQuery(
  () =>
    cell.value && call('documents.read', { ids: cell.value.articles.map(({ documentId }) => documentId) }),
);
const articles = computed(() =>
  (cell.value?.articles ?? []).flatMap(({ documentId, probability }) => {
    const document = documents.value?.find(({ id }) => id === documentId);
    return document ? [{ ...document, probability }] : [];
  }),
);
const history = computed(() => cell.value?.history ?? []);
const named = computed(() =>
  (cell.value?.topics ?? []).map((topic) => ({ ...topic, name: `${topic.topic}. ${topic.name}` })),
);
const topics = computed(() => named.value.slice(0, SHOWN_TOPICS));

const percent = (share: number | null | undefined) => (typeof share === 'number' ? 100 * share : null);

/** The two charts over time share their axes, so that a week lies at the same place in both. */
function overWeeks(unit: string, max?: number): EChartsOption {
  return {
    grid: { left: 48, right: 260, top: 30, bottom: 26 },
    legend: { orient: 'vertical', right: 0, top: 24, textStyle: { width: 210, overflow: 'truncate' } },
    tooltip: {
      trigger: 'axis',
      valueFormatter: (value) => (typeof value === 'number' ? formatPercent(value / 100) : '–'),
    },
    xAxis: { type: 'category', data: history.value.map((past) => describeDay(past.week)) },
    yAxis: { type: 'value', name: unit, min: 0, max, splitNumber: max ? 2 : 4 },
  };
}

const chances = computed((): EChartsOption => {
  const { text, muted } = chartColours.value;
  return {
    ...overWeeks('Chance (%)', 100),
    series: [
      {
        type: 'line',
        name: 'Chance of a change',
        data: estimates.map(percent),
        markLine: {
          silent: true,
          symbol: 'none',
          lineStyle: { color: muted },
          label: { formatter: 'Chosen week', color: text },
          data: [{ xAxis: describeDay(week) }],
        },
      },
      {
        type: 'scatter',
        name: 'Recorded change',
        color: text,
        tooltip: { show: false },
        data: history.value.map(({ recorded }) => (recorded ? 0 : null)),
      },
    ],
  };
});

const courses = computed((): EChartsOption => ({
  ...overWeeks('Share (%)'),
  series: topics.value.map(({ name, course }) => ({
    type: 'line',
    name,
    symbolSize: 3,
    data: course.map(percent),
  })),
}));

const chanceTable = () => ({
  headers: ['Week ending', 'Probability', 'Recorded'],
  rows: history.value.map((past, at) => [formatDay(past.week), estimates[at], Number(past.recorded)]),
});
const courseTable = () => ({
  headers: ['Week ending', ...topics.value.map(({ name }) => name)],
  rows: history.value.map((past, at) => [
    formatDay(past.week),
    ...topics.value.map(({ course }) => course[at]),
  ]),
});
const weightTable = () => ({
  headers: ['Topic', 'Weight', 'Share of the week'],
  rows: named.value.map(({ name, weight, share }) => [name, weight, share]),
});
</script>

<template>
  <ErrorNote :message="error ?? readError" />
  <template v-if="cell">
    <ChartFrame title="Chance of a change, by week" :option="chances" :table="chanceTable" :height="170" />
    <template v-if="topics.length">
      <ChartFrame title="Topics in the news, by week" :option="courses" :table="courseTable" :height="190" />
      <ChartFrame
        title="How strongly each topic speaks for this measure"
        :option="
          weightBars(
            topics.map(({ name, weight }) => ({ name, value: weight })),
            'Weight (log odds)',
          )
        "
        :table="weightTable"
        :height="170"
      />
    </template>
    <h2>The articles behind it</h2>
    <p v-if="cell.articles.length === 0" class="muted">There are none for this week.</p>
    <MarkedArticle
      v-for="{ id, text, day, probability } in articles"
      :key="id"
      :text
      :day
      :spans="[]"
      :place="cell.place"
      :note="`${formatPercent(probability)} for this measure`"
    />
  </template>
  <NSpin v-else-if="!error" aria-label="Loading" />
</template>
