<script setup lang="ts">
import type { EChartsOption } from 'echarts';
import { NAlert } from 'naive-ui';
import { computed } from 'vue';
import type { KeptComparison } from '../../domain/label-comparison.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import ChartFrame from '../charts/ChartFrame.vue';
import { chartColours } from '../charts/theme.ts';
import NumberTable from '../components/NumberTable.vue';
import RunStamp from '../components/RunStamp.vue';
import TermHint from '../components/TermHint.vue';

const { comparison } = defineProps<{ comparison: KeptComparison }>();

const AUPRC =
  'The area under the precision-recall curve, from 0 to 1. Higher is better, and guessing scores about how often a label applies.';
const LINES = ['solid', 'dashed', 'dotted'] as const;

const score = (value: number | null) => value?.toFixed(3) ?? '–';
const withSpread = (mean: number, spread: number) =>
  comparison.seeds > 1 ? `${score(mean)} ± ${score(spread)}` : score(mean);

const breakdowns = computed(() =>
  [
    { heading: 'Label', groups: comparison.labels, key: 'byLabel' as const },
    { heading: 'Country', groups: comparison.places, key: 'byPlace' as const },
  ].filter(({ groups }) => groups.length > 0),
);

const option = computed((): EChartsOption => {
  const share = { type: 'value', min: 0, max: 1, nameLocation: 'middle', nameGap: 32 } as const;
  return {
    grid: { left: 56, right: 330, top: 12, bottom: 48 },
    legend: {
      itemStyle: { opacity: 0 },
      orient: 'vertical',
      right: 0,
      top: 4,
      textStyle: { width: 280, overflow: 'truncate' },
    },
    xAxis: { ...share, name: 'Recall: share of the true labels that are found' },
    yAxis: { ...share, name: 'Precision: share of finds that are right' },
    series: comparison.models.map(({ name, title, curve }, index) => ({
      type: 'line',
      name: title,
      symbol: 'none',
      emphasis: { focus: 'series' },
      lineStyle: {
        width: name === 'default' ? 3 : 1.5,
        type: LINES[Math.floor(index / chartColours.value.series.length) % LINES.length],
      },
      data: curve.recall.map((recall, at) => [recall, curve.precision[at]]),
    })),
  };
});

const table = () => ({
  headers: ['Model', 'Recall', 'Precision'],
  rows: comparison.models.flatMap(({ title, curve }) =>
    curve.recall.map((recall, at) => [title, recall, curve.precision[at]]),
  ),
});
</script>

<template>
  <NAlert v-if="comparison.run.stale" type="warning"
    ><strong>Out of date.</strong> The data have changed since this comparison was made.</NAlert
  >
  <p class="finding">{{ comparison.verdict }}</p>
  <p class="muted">
    Learnt from {{ counted(comparison.trainCases, comparison.unit) }} and tested on
    {{ formatNumber(comparison.testCases) }} {{ comparison.split === 'forward' ? 'later' : 'other' }} ones.
    <template v-if="comparison.seeds > 1"
      >± is the standard deviation over {{ comparison.seeds }} seeds.</template
    >
    {{ comparison.notes.join(' ') }}
  </p>
  <section class="card">
    <ChartFrame title="Precision and recall, all labels together" :option :table :height="300" />
  </section>
  <section class="card">
    <NumberTable label="Scores of the models">
      <thead>
        <tr>
          <th class="name">Model, best first</th>
          <th><TermHint term="Weighted AUPRC" :explanation="`${AUPRC} Common labels count for more.`" /></th>
          <th><TermHint term="Macro AUPRC" :explanation="`${AUPRC} Every label counts the same.`" /></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="model in comparison.models" :key="model.name">
          <th scope="row">{{ model.title }}</th>
          <td>{{ withSpread(model.weightedAuprc, model.weightedSpread) }}</td>
          <td>{{ withSpread(model.macroAuprc, model.macroSpread) }}</td>
        </tr>
      </tbody>
    </NumberTable>
  </section>
  <details v-for="{ heading, groups, key } in breakdowns" :key class="card">
    <summary>AUPRC by {{ heading.toLowerCase() }}</summary>
    <NumberTable :label="`AUPRC by ${heading.toLowerCase()}`">
      <thead>
        <tr>
          <th class="name">{{ heading }}</th>
          <th>Times true</th>
          <th v-for="{ name, title } in comparison.models" :key="name" class="model">{{ title }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(group, index) in groups" :key="index">
          <th scope="row">
            <bdi>{{ group.name }}</bdi>
          </th>
          <td>{{ formatNumber(group.positives) }}</td>
          <td v-for="model in comparison.models" :key="model.name">{{ score(model[key][index]) }}</td>
        </tr>
      </tbody>
    </NumberTable>
  </details>
  <RunStamp :run="comparison.run" subject="Comparison of label models" />
</template>

<style scoped>
th.model {
  white-space: normal;
}
</style>
