<script setup lang="ts">
import { computed } from 'vue';
import { countsEvents } from '../../domain/decisions.ts';
import type { RunRecord } from '../../domain/project.ts';
import type { ForecastRunSettings } from '../../domain/views.ts';
import { useProjectStore } from '../stores/project.ts';
import { useSeriesStore } from '../stores/series.ts';
import AlertsCard from './AlertsCard.vue';
import ForecastDecisions from './ForecastDecisions.vue';
import ReproductionCard from './ReproductionCard.vue';

const { run = undefined } = defineProps<{ run?: RunRecord<ForecastRunSettings> }>();

const project = useProjectStore();
const series = useSeriesStore();
const signal = computed(
  () => project.summary?.signals.find(({ name }) => name === run?.settings.signal) ?? series.signal,
);
</script>

<template>
  <ForecastDecisions v-if="run" :run-id="run.id" />
  <template v-if="signal && countsEvents(signal)">
    <ReproductionCard :signal="signal.name" />
    <AlertsCard :signal="signal.name" />
  </template>
</template>
