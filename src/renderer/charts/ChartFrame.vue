<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import type { ECElementEvent } from 'echarts/core';
import { NButton, NDropdown } from 'naive-ui';
import { computed, onBeforeUnmount, onMounted, ref, useTemplateRef } from 'vue';
import VChart from 'vue-echarts';
import { call, saveFile } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';
import { renderImage, type ImageFormat } from './image.ts';
import { completeOption, type ChartTable } from './option.ts';
import './registry.ts';
import { chartTheme } from './theme.ts';

const {
  title,
  option,
  table,
  height = 320,
} = defineProps<{
  title: string;
  /** A formatter in its `tooltip` returns plain text, with \n between lines. */
  option: EChartsOption;
  table: () => ChartTable;
  /** In pixels. */
  height?: number;
}>();
const emit = defineEmits<{ pick: [event: ECElementEvent] }>();

const FORMATS = [
  { key: 'png', label: 'Picture (PNG)' },
  { key: 'svg', label: 'Editable drawing (SVG)' },
  { key: 'csv', label: 'Numbers (CSV)' },
];

const area = useTemplateRef('area');
const chart = useTemplateRef('chart');
const complete = computed(() => completeOption(option));

// A screen opens sooner if it draws only the charts that are in view, or nearly so.
const wasSeen = ref(false);
const observer = new IntersectionObserver(
  (entries) => (wasSeen.value ||= entries.some(({ isIntersecting }) => isIntersecting)),
  { scrollMargin: '100px' },
);
onMounted(() => observer.observe(area.value!));
onBeforeUnmount(() => {
  observer.disconnect();
  // ECharts paints a heat map over several frames, and would throw in the next one if disposed of midway.
  chart.value?.chart?.clear();
});

const { error, run } = useAction();

function save(extension: ImageFormat | 'csv'): Promise<unknown> {
  const picture = { title, option: complete.value, width: area.value!.clientWidth, height };
  return saveFile(title, extension, async (target) =>
    extension === 'csv'
      ? call('table.save', { ...table(), ...target })
      : call('chart.saveImage', { bytes: await renderImage(picture, extension), ...target }),
  );
}
</script>

<template>
  <figure class="chart-frame">
    <figcaption>
      <h2 dir="auto">{{ title }}</h2>
      <slot name="controls" />
      <NDropdown
        trigger="click"
        placement="bottom-end"
        :options="FORMATS"
        @select="(key) => run(() => save(key))"
      >
        <NButton size="small" quaternary aria-haspopup="menu" :aria-label="`Save chart: ${title}`">
          Save chart ▾
        </NButton>
      </NDropdown>
    </figcaption>
    <ErrorNote :message="error" />
    <div ref="area" role="img" :aria-label="title" :style="{ height: `${height}px` }">
      <VChart
        v-if="wasSeen"
        ref="chart"
        :option="complete"
        :theme="chartTheme"
        :update-options="{ notMerge: true }"
        autoresize
        @click="emit('pick', $event)"
      />
    </div>
  </figure>
</template>

<style scoped>
.chart-frame {
  margin: 0;
  min-width: 0;
}
figcaption {
  display: flex;
  align-items: center;
  gap: 8px;
  margin-bottom: 4px;
}
h2 {
  margin: 0 auto 0 0;
  font-size: 14px;
  font-weight: 600;
}
</style>
