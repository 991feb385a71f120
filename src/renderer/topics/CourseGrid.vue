<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed, ref, watch } from 'vue';
import { describeDay } from '../../domain/day.ts';
import { topicTitle, type TopicCoursesView, type TopicView } from '../../domain/topic-views.ts';
import { formatPercent } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { shadesFrom } from '../charts/theme.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import { ALL_PLACES, courseOf, courseTable } from './course.ts';
import { topicAxis } from './topic-axis.ts';

const { courses, topics } = defineProps<{ courses: TopicCoursesView; topics: TopicView[] }>();

/** The colours end where this share of the cells lies below, so that one odd week does not wash out the rest. */
const COLOURED_SHARE = 0.99;

const place = ref(ALL_PLACES);
watch(
  () => courses,
  () => (place.value = ALL_PLACES),
);
const places = computed(() => [
  { label: 'All places', value: ALL_PLACES },
  ...courses.placeNames.map((label, value) => ({ label, value })),
]);

const option = computed((): EChartsOption => {
  const days = courses.weeks.map(describeDay);
  const data = topics.flatMap(({ id }, row) =>
    courseOf(courses, id, place.value).flatMap((share, week) => (share === null ? [] : [[week, row, share]])),
  );
  const shares = Float64Array.from(data, (cell) => cell[2]).sort();
  const max = Math.ceil(shares.at(COLOURED_SHARE * shares.length) ?? 100);
  return {
    grid: { left: 250, right: 100, top: 4, bottom: 44 },
    xAxis: { type: 'category', data: days, name: 'Week ending', nameLocation: 'middle', nameGap: 28 },
    yAxis: topicAxis(topics.map(topicTitle)),
    visualMap: {
      min: 0,
      max,
      right: 0,
      top: 0,
      itemWidth: 12,
      text: [`${max}% or more`, '0%'],
      inRange: { color: shadesFrom(0.08) },
    },
    tooltip: {
      formatter: (point) => {
        const [week, row, share] = [point].flat()[0].value as number[];
        return `${topicTitle(topics[row])}\nThe week to ${days[week]}\n${formatPercent(share / 100)}`;
      },
    },
    series: { type: 'heatmap', data },
  };
});
</script>

<template>
  <ChartFrame
    :title="`Topics’ shares by week: ${places.find(({ value }) => value === place)?.label}`"
    :option
    :table="() => courseTable(courses, topics, place)"
    :height="48 + Math.max(200, 16 * topics.length)"
  >
    <template #controls>
      <ChoiceSelect v-model="place" label="Place" style="width: 200px" filterable :options="places" />
    </template>
  </ChartFrame>
  <p class="muted">Weeks without documents are blank, and topics marked as noise are left out.</p>
</template>
