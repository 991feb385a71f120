<script setup lang="ts">
import { computed } from 'vue';
import { describeDay } from '../../domain/day.ts';
import type { ForecastView } from '../../domain/views.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import { describeHorizon } from '../words.ts';

const { view } = defineProps<{ label: string; view: ForecastView }>();
const horizon = defineModel<number>({ required: true });

const options = computed(() =>
  view.targetDays.map((day, index) => ({
    value: index + 1,
    label: `${describeHorizon(index + 1, view.observed.step)}, to ${describeDay(day)}`,
  })),
);
</script>

<template>
  <ChoiceSelect
    style="width: 270px"
    :label="label"
    :options="options"
    :model-value="horizon"
    @update:model-value="horizon = $event ?? horizon"
  />
</template>
