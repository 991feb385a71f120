<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import { describeDay } from '../../domain/day.ts';
import type { TopicCoursesView, TopicView } from '../../domain/topic-views.ts';
import { formatPercent } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { courseOf, courseTable } from './course.ts';

const { courses, topic } = defineProps<{ courses: TopicCoursesView; topic: TopicView }>();

const option = computed((): EChartsOption => ({
  grid: { left: 48, right: 24, top: 30, bottom: 44 },
  tooltip: {
    formatter: (bar) => {
      const { name, value } = [bar].flat()[0];
      return `The week to ${name}\n${formatPercent(Number(value) / 100)}`;
    },
  },
  xAxis: {
    type: 'category',
    data: courses.weeks.map(describeDay),
    name: 'Week ending',
    nameLocation: 'middle',
    nameGap: 28,
  },
  yAxis: { type: 'value', name: 'Share (%)' },
  series: { type: 'bar', barCategoryGap: '8%', data: courseOf(courses, topic.id) },
}));
</script>

<template>
  <ChartFrame
    :title="`Topic ${topic.id} by week`"
    :option
    :table="() => courseTable(courses, [topic])"
    :height="190"
  />
</template>
