import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { mainSignal, usualStep } from '../../domain/project.ts';
import { storedStep } from '../../domain/signal.ts';
import { STEP_DAYS, STEPS, type Step } from '../../domain/step.ts';
import { call } from '../api.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from './project.ts';

/** The signal and step that Overview and Data show, loaded once for both. */
export const useSeriesStore = defineStore('series', () => {
  const project = useProjectStore();
  const chosenSignal = ref<string | null>(null);
  const chosenStep = ref<Step | null>(null);

  const signal = computed(() => {
    const { summary } = project;
    return (
      summary?.signals.find(({ name }) => name === chosenSignal.value) ??
      (summary ? mainSignal(summary) : undefined)
    );
  });
  const steps = computed(() =>
    STEPS.filter((step) => signal.value && STEP_DAYS[step] >= STEP_DAYS[storedStep(signal.value)]),
  );
  const signalName = computed(() => signal.value?.name);
  const step = computed(
    () => steps.value.find((step) => step === chosenStep.value) ?? (signal.value && usualStep(signal.value)),
  );

  const { data, error, loading } = useQuery(() =>
    project.dataVersion && signalName.value
      ? call('series.overview', { signal: signalName.value, step: step.value })
      : undefined,
  );

  // Another project's series must not show while this one's load.
  watch(
    () => project.summary?.path,
    () => (data.value = undefined),
  );

  return { chosenSignal, chosenStep, signal, step, steps, overview: data, error, loading };
});
