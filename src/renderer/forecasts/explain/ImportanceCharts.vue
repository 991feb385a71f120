<script setup lang="ts">
import { GROUPING_TITLES, type ExplanationView, type Grouping } from '../../../domain/explanation-view.ts';
import { formatPercent } from '../../../domain/words.ts';
import ChartFrame from '../../charts/ChartFrame.vue';
import TermHint from '../../components/TermHint.vue';
import { capitalised } from '../../words.ts';
import { barChart } from './options.ts';

const { importance } = defineProps<{ importance: ExplanationView['importance'] }>();

const UNIT = 'Importance (%)';

function chartOf(grouping: Grouping, labelWidth: number) {
  const bars = importance.groups[grouping].map(({ label, share }) => ({
    label: capitalised(label),
    value: 100 * share,
    text: formatPercent(share),
  }));
  return {
    ...barChart(bars, UNIT, labelWidth, { type: 'value', max: 100, interval: 25 }),
    title: `Importance by ${grouping}`,
    table: () => ({
      headers: [GROUPING_TITLES[grouping], UNIT],
      rows: bars.map(({ label, value }) => [label, value]),
    }),
  };
}
</script>

<template>
  <p>{{ importance.finding }}</p>
  <template v-if="importance.groups.feature.length > 0">
    <div class="side-by-side">
      <ChartFrame
        v-for="grouping in ['signal', 'window', 'area'] as const"
        :key="grouping"
        v-bind="chartOf(grouping, 84)"
      />
    </div>
    <p class="muted">
      A
      <TermHint
        term="feature"
        explanation="One number that sums up a stretch of a signal, such as its slope or its peak."
      />
      describes one signal over a
      <TermHint term="window" explanation="The stretch of time just before the forecast was made." />. Its
      <TermHint
        term="importance"
        explanation="Its share of all the error that the trees removed while learning."
      />
      is counted over all places.
    </p>
    <details>
      <summary>Every chosen feature</summary>
      <ChartFrame v-bind="chartOf('feature', 460)" />
    </details>
  </template>
</template>
