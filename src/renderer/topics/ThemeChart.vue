<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import { topicTitle, type TopicView } from '../../domain/topic-views.ts';
import { formatPercent } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import { useTopicStore } from './store.ts';
import { topicAxis } from './topic-axis.ts';

const SHOWN_WORDS = 8;

const store = useTopicStore();
const topics = computed(() => store.groups.flatMap(({ members }) => members));
const wordsOf = (topic: TopicView, count?: number) =>
  topic[store.wording]
    .slice(0, count)
    .map(({ word }) => word)
    .join(', ');
const percentOf = ({ share }: TopicView) => (share === null ? null : 100 * share);

const option = computed((): EChartsOption => {
  const words = topicAxis(topics.value.map((topic) => wordsOf(topic, SHOWN_WORDS)));
  return {
    grid: { left: 250, right: 450, top: 30, bottom: 44 },
    legend: { top: 0, type: 'scroll', itemWidth: 14, selectedMode: false },
    tooltip: {
      formatter: (bar) => {
        const topic = topics.value[[bar].flat()[0].dataIndex];
        return `${topicTitle(topic)}\n${formatPercent(topic.share ?? 0)} of the text`;
      },
    },
    xAxis: { type: 'value', name: 'Share of the text (%)', nameLocation: 'middle', nameGap: 28 },
    yAxis: [
      topicAxis(topics.value.map((topic) => [topic.theme, topicTitle(topic)].filter(Boolean).join(' · '))),
      { ...words, axisLabel: { ...words.axisLabel, width: 435, color: chartColours.value.text } },
    ],
    series: store.groups.map(({ title, colour, members }) => ({
      type: 'bar',
      stack: 'topics',
      name: title,
      color: colour,
      data: topics.value.map((topic) => (members.includes(topic) ? percentOf(topic) : null)),
    })),
  };
});

const table = () => ({
  headers: ['Topic', 'Name', 'Theme', 'Noise', 'Share (%)', 'Words'],
  rows: topics.value.map((topic) => [
    topic.id,
    topic.name || topic.suggestedName,
    topic.theme,
    Number(topic.noise),
    percentOf(topic),
    wordsOf(topic),
  ]),
});
</script>

<template>
  <ChartFrame title="Topics by theme" :option :table :height="80 + 20 * Math.max(5, topics.length)" />
</template>
