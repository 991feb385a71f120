<script setup lang="ts">
import { NCheckbox } from 'naive-ui';
import { computed, ref } from 'vue';
import { countsEvents, RECENT_DAYS } from '../../domain/decisions.ts';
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
const isLong = computed(() => signal.value && signal.value.lastDay - signal.value.firstDay > 2 * RECENT_DAYS);
const wantsAll = ref(false);
const recent = computed(() => Boolean(isLong.value) && !wantsAll.value);
</script>

<template>
  <ForecastDecisions v-if="run" :run-id="run.id" />
  <template v-if="signal && countsEvents(signal)">
    <NCheckbox v-if="isLong" v-model:checked="wantsAll"
      >Show reproduction numbers and alerts from before the last year</NCheckbox
    >
    <ReproductionCard :signal="signal.name" :recent />
    <AlertsCard :signal="signal.name" :recent />
  </template>
</template>
