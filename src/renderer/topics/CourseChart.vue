<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import { describeDay, formatDay } from '../../domain/day.ts';
import { topicTitle } from '../../domain/topic-views.ts';
import type { TopicCoursesView, TopicView } from '../../domain/topic-views.ts';
import { formatPercent } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { topicColour } from './colours.ts';

const {
  courses,
  topics,
  place = -1,
  height = 340,
} = defineProps<{
  title: string;
  courses: TopicCoursesView;
  topics: TopicView[];
  /** An index into the courses' places; -1 is all documents. */
  place?: number;
  height?: number;
}>();

/** A week without documents is unknown. */
function percentAt(week: number, topic: number): number | null {
  const cell = place * courses.weeks.length + week;
  if (place >= 0 && !courses.documents[cell]) return null;
  const share =
    place < 0
      ? courses.overall[week * courses.topics + topic - 1]
      : courses.shares[cell * courses.topics + topic - 1];
  return Number.isNaN(share) ? null : 100 * share;
}

const option = computed((): EChartsOption => {
  const several = topics.length > 1;
  return {
    grid: { left: 48, right: several ? 270 : 24, top: 30, bottom: 44 },
    legend: {
      show: several,
      type: 'scroll',
      orient: 'vertical',
      right: 0,
      top: 0,
      itemWidth: 12,
      itemHeight: 12,
      textStyle: { width: 225, overflow: 'truncate' },
    },
    tooltip: {
      formatter: (point) => {
        const { seriesName, dataIndex, value } = [point].flat()[0];
        return `${seriesName}\nThe week to ${describeDay(courses.weeks[dataIndex])}\n${formatPercent(Number(value) / 100)}`;
      },
    },
    xAxis: {
      type: 'category',
      data: courses.weeks.map(describeDay),
      name: 'Week ending',
      nameLocation: 'middle',
      nameGap: 28,
    },
    yAxis: { type: 'value', name: 'Share (%)', max: several ? 100 : undefined },
    series: topics.map((topic) => ({
      type: 'bar',
      stack: 'topics',
      barCategoryGap: '8%',
      name: topicTitle(topic),
      color: topicColour(topic.id),
      emphasis: { focus: 'series' },
      data: courses.weeks.map((_, week) => percentAt(week, topic.id)),
    })),
  };
});

const table = () => ({
  headers: ['Week ending', ...topics.map((topic) => `${topicTitle(topic)} (%)`)],
  rows: courses.weeks.map((day, week) => [formatDay(day), ...topics.map(({ id }) => percentAt(week, id))]),
});
</script>

<template>
  <ChartFrame v-if="courses.weeks.length" :title :option :table :height
    ><template #controls><slot /></template
  ></ChartFrame>
  <p v-else class="muted">These documents have no dates, so there is no course over time.</p>
</template>
