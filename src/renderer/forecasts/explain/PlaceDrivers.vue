<script setup lang="ts">
import { computed } from 'vue';
import type { ExplanationView } from '../../../domain/explanation-view.ts';
import { formatNumber, formatSigned } from '../../../domain/words.ts';
import ChartFrame from '../../charts/ChartFrame.vue';
import { chartColours } from '../../charts/theme.ts';
import TermHint from '../../components/TermHint.vue';
import { barChart } from './options.ts';

const { place, unit } = defineProps<{ place: ExplanationView['place']; unit: string }>();

const chart = computed(() => {
  const [down, up] = chartColours.value.series;
  const bars = place.drivers.map(({ label, standing, effect }) => ({
    label: standing ? `${label}: ${standing}` : label,
    value: effect,
    text: formatSigned(effect),
    colour: effect > 0 ? up : down,
  }));
  return barChart(bars, `Effect on the forecast (${unit})`, 460);
});

const table = () => ({
  headers: ['What moved the forecast', 'Exact name', 'Its value was', `Effect (${unit})`],
  rows: [
    ['Recent level', null, null, place.recentLevel],
    ...place.drivers.map(({ label, name, standing, effect }) => [label, name, standing, effect]),
    ['Forecast (median)', null, null, place.median],
  ],
});
</script>

<template>
  <p role="status">{{ place.finding }}</p>
  <ChartFrame :title="`What moved the forecast for ${place.name}`" v-bind="chart" :table="table" />
  <p class="muted">
    Added to the recent level of {{ formatNumber(place.recentLevel) }}, these
    <TermHint
      term="effects"
      explanation="Each feature’s fair share of the gap between this forecast and the model’s average one, worked out by TreeSHAP."
    />
    give the forecast, which is never below zero. They show what the model responded to, not what causes
    disease.
  </p>
</template>
