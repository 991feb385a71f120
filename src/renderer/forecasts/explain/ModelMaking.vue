<script setup lang="ts">
import { computed } from 'vue';
import type { ExplanationView } from '../../../domain/explanation-view.ts';
import { formatNumber } from '../../../domain/words.ts';
import ChartFrame from '../../charts/ChartFrame.vue';
import TermHint from '../../components/TermHint.vue';
import { barChart, tuningOption } from './options.ts';

const { selection, tuning } = defineProps<Pick<ExplanationView, 'selection' | 'tuning'>>();

const funnel = computed(() => {
  const bars = selection.funnel.map(({ step, features }) => ({
    label: step,
    value: features,
    text: formatNumber(features),
  }));
  return barChart(bars, 'Features left (log scale)', 170, { type: 'log', min: 1 });
});
const funnelTable = () => ({
  headers: ['Step', 'Features left'],
  rows: selection.funnel.map(({ step, features }) => [step, features]),
});
const trialTable = () => ({
  headers: ['Trial', 'Cross-validation error', 'Best so far'],
  rows: tuning.trials.map(({ error, best }, index) => [index + 1, error, best]),
});
const settings = computed(() =>
  Object.entries(tuning.treeSettings)
    .map(([name, value]) => `${name.replace(/[A-Z]/g, ' $&').toLowerCase()} ${formatNumber(value)}`)
    .join(', '),
);
</script>

<template>
  <div class="side-by-side">
    <div class="stack">
      <p>{{ selection.finding }}</p>
      <ChartFrame title="From all features to the chosen few" v-bind="funnel" :table="funnelTable" />
    </div>
    <div class="stack">
      <p>{{ tuning.finding }}</p>
      <template v-if="tuning.trials.length > 0">
        <ChartFrame
          title="Tuning progress"
          :option="tuningOption(tuning.trials)"
          :table="trialTable"
          :height="200"
        />
        <p class="muted">
          Each trial is scored by
          <TermHint
            term="cross-validation"
            explanation="The model learns from earlier reports and is tested on later ones, several times over. Lower error is better."
          />. Settings in use: {{ settings }}.
        </p>
      </template>
    </div>
  </div>
</template>
