<script setup lang="ts">
import { computed, ref } from 'vue';
import type { BacktestView } from '../../../domain/views.ts';
import { compareNames } from '../../../domain/words.ts';
import { call } from '../../api.ts';
import ChartFrame from '../../charts/ChartFrame.vue';
import ErrorNote from '../../components/ErrorNote.vue';
import { useQuery } from '../../composables/useQuery.ts';
import { measureOf } from '../fans/measure.ts';
import { singleOption } from '../fans/option.ts';
import { panelTable } from '../fans/table.ts';
import SelectField from '../../components/SelectField.vue';
import { useModels } from '../useModels.ts';
import { describeHorizon } from '../../words.ts';
import { tracePanel } from './trace.ts';

const { view } = defineProps<{ view: BacktestView }>();
const { id: runId, settings } = view.run;
const { overall, byPlace } = view.comparison;

const { titleOf } = useModels();
const model = ref(overall[0].model);
/** It starts at the place that weighs most in the scores. */
const placeId = ref(byPlace.reduce((most, scores) => (scores.wis > most.wis ? scores : most)).placeId);
/** 0 for whole forecasts. */
const horizon = ref(1);

const modelOptions = computed(() => overall.map(({ model }) => ({ value: model, label: titleOf(model) })));
const placeOptions = byPlace
  .filter((scores) => scores.model === overall[0].model)
  .map((scores) => ({ value: scores.placeId, label: scores.location }))
  .sort((a, b) => compareNames(a.label, b.label));
const horizonOptions = Array.from({ length: settings.horizons + 1 }, (_, value) => ({
  value,
  label: value ? describeHorizon(value, settings.step) : 'Whole forecasts',
}));

const { data: trace, error } = useQuery(() =>
  call('backtest.trace', { runId, model: model.value, placeId: placeId.value }),
);
const chart = computed(() => {
  if (!trace.value?.forecasts.length) return undefined;
  const panel = tracePanel(trace.value, horizon.value);
  const ahead = horizon.value ? `, ${describeHorizon(horizon.value, settings.step)}` : '';
  const measure = measureOf(trace.value.observed);
  return {
    title: `Past forecasts for ${panel.name} (${titleOf(trace.value.forecasts[0].model)}${ahead}), and what happened`,
    option: singleOption(panel, measure),
    table: () => panelTable([panel], measure),
  };
});
</script>

<template>
  <section class="card stack" aria-label="Past forecasts">
    <div class="row">
      <SelectField v-model="model" label="Model" :width="220" :options="modelOptions" />
      <SelectField v-model="placeId" label="Place" :width="220" :options="placeOptions" />
      <SelectField v-model="horizon" label="Show" :options="horizonOptions" />
    </div>
    <ErrorNote :message="error" />
    <ChartFrame v-if="chart" v-bind="chart" :height="300" />
    <p v-if="horizon === 0" class="muted">
      Each fan is a forecast as it would have been made at the time. Forecasts that overlap these are scored,
      but not drawn.
    </p>
  </section>
</template>
