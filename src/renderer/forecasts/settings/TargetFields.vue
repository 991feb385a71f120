<script setup lang="ts">
import { computed } from 'vue';
import { MOST_HORIZONS } from '../../../domain/forecast.ts';
import { storedStep } from '../../../domain/signal.ts';
import { STEPS, type Step } from '../../../domain/step.ts';
import { useProjectStore } from '../../stores/project.ts';
import { capitalised } from '../../words.ts';
import SelectField from '../../components/SelectField.vue';
import NumberField from '../../components/NumberField.vue';

const signal = defineModel<string>('signal', { required: true });
const step = defineModel<Step>('step', { required: true });
const horizons = defineModel<number>('horizons', { required: true });

const project = useProjectStore();
const signals = computed(() => project.summary?.signals ?? []);
const signalOptions = computed(() =>
  signals.value.map(({ name }) => ({ value: name, label: capitalised(name) })),
);

/** A forecast cannot be finer than the reports. */
const stepOptions = computed(() => {
  const chosen = signals.value.find(({ name }) => name === signal.value);
  const finest = chosen ? STEPS.indexOf(storedStep(chosen)) : 0;
  return STEPS.slice(finest).map((value) => ({ value, label: capitalised(value) }));
});
</script>

<template>
  <SelectField v-model="signal" label="What to forecast" :options="signalOptions" />
  <SelectField v-model="step" label="Time step" :width="130" :options="stepOptions" />
  <NumberField v-model="horizons" :max="MOST_HORIZONS" :label="`${capitalised(step)}s ahead`" />
</template>
