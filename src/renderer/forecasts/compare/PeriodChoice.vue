<script setup lang="ts">
import { computed } from 'vue';
import { describeDay, type Day } from '../../../domain/day.ts';
import type { SignalSummary } from '../../../domain/project.ts';
import { storedStep } from '../../../domain/signal.ts';
import DayField from '../../components/DayField.vue';
import NumberField from '../../components/NumberField.vue';
import { capitalised } from '../../words.ts';

const { signal } = defineProps<{ signal: SignalSummary; imported: boolean }>();
const from = defineModel<Day>('from', { required: true });
const to = defineModel<Day>('to', { required: true });
const every = defineModel<number>('every', { required: true });

const spacing = computed(() => `${capitalised(storedStep(signal))}s apart`);
</script>

<template>
  <p class="finding">Over which period should they be tested?</p>
  <section class="card stack">
    <div class="row">
      <DayField v-model="from" label="First forecast made on" />
      <DayField v-model="to" label="Last forecast made on" />
      <NumberField v-if="!imported" v-model="every" :label="spacing" />
    </div>
    <p v-if="imported" class="muted">
      Every model is tested on the dates of the imported forecasts. If reports were revised later and the
      project has only their final values, EpiDesk's models have an advantage that the others did not.
    </p>
    <p v-else class="muted">
      Reports of {{ signal.name }} run from {{ describeDay(signal.firstDay) }} to
      {{ describeDay(signal.lastDay) }}. Leave the models some history to learn from before the first
      forecast. More forecasts give a surer verdict, and take longer.
    </p>
  </section>
</template>
