<script setup lang="ts">
import { NButton } from 'naive-ui';
import { ref, useId, watch } from 'vue';
import type { ForecastView } from '../../domain/views.ts';
import ForecastExplanation from './explain/ForecastExplanation.vue';
import ForecastFans from './fans/ForecastFans.vue';
import ForecastNotes from './ForecastNotes.vue';

const { view } = defineProps<{ view: ForecastView }>();

const placeId = ref<number | null>(null);
const horizon = ref(1);
/** It follows the place in the charts, and can also be chosen by itself. */
const explainedId = ref<number | null>(null);

const explanationId = useId();

function showExplanation(): void {
  const section = document.getElementById(explanationId);
  section?.focus({ preventScroll: true });
  section?.scrollIntoView();
}

watch(placeId, (id) => (explainedId.value = id ?? explainedId.value));
watch(
  () => view.forecast,
  ({ horizons, placeIds }) => {
    if (horizon.value > horizons) horizon.value = 1;
    if (!placeIds.includes(explainedId.value ?? 0)) explainedId.value = null;
  },
);
</script>

<template>
  <div v-if="view.forecast.explanation">
    <NButton text type="primary" @click="showExplanation">See what moved this forecast ↓</NButton>
  </div>
  <ForecastFans v-model:place-id="placeId" v-model:horizon="horizon" :view="view" />
  <ForecastExplanation
    v-if="view.forecast.explanation"
    :id="explanationId"
    v-model:place-id="explainedId"
    v-model:horizon="horizon"
    tabindex="-1"
    :view="view"
  />
  <ForecastNotes :notes="view.forecast.notes" />
</template>
