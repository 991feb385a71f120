<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import { EXPLAINED_MODEL } from '../../../domain/explanation-view.ts';
import { call } from '../../api.ts';
import ScreenPage from '../../components/ScreenPage.vue';
import WizardFrame from '../../components/WizardFrame.vue';
import { useQuery } from '../../composables/useQuery.ts';
import JobsTray from '../../frame/JobsTray.vue';
import NoDataYet from '../../data/NoDataYet.vue';
import LabelModelsLink from '../../interventions/LabelModelsLink.vue';
import RunList from '../runs/RunList.vue';
import StaleNote from '../../components/StaleNote.vue';
import InputChoice from '../settings/InputChoice.vue';
import TargetFields from '../settings/TargetFields.vue';
import { useTarget } from '../settings/useTarget.ts';
import { useModels } from '../useModels.ts';
import ComparisonResult from './ComparisonResult.vue';
import ImportedModels from './ImportedModels.vue';
import ModelChoice from './ModelChoice.vue';
import PeriodChoice from './PeriodChoice.vue';
import { useComparison } from './useComparison.ts';

const STEPS = ['What to forecast', 'Models', 'Period', 'Results'];
const [TARGET, MODELS, PERIOD, RESULTS] = STEPS.keys();

const router = useRouter();
const { runs, chosen, view, busy, error, choose, start, stop, refresh } = useComparison();
const { target, signal } = useTarget();

const { models } = useModels();
const chosenModels = ref<string[]>([]);
watch(
  models,
  (all) => (chosenModels.value = all.map(({ name }) => name).filter((name) => name !== EXPLAINED_MODEL)),
  { immediate: true },
);

const suggested = useQuery(() =>
  target.signal ? call('backtest.period', { signal: target.signal, step: target.step }) : undefined,
);
const imported = useQuery(() =>
  target.signal ? call('forecast.imported', { signal: target.signal, step: target.step }) : undefined,
);
const tickedImports = ref<string[]>([]);
const outside = computed(
  () => imported.data.value?.filter(({ model }) => tickedImports.value.includes(model)) ?? [],
);

const period = ref<{ from: number; to: number; every: number }>();
watch([suggested.data, outside], ([usual, models]) => {
  const origins = models.flatMap((model) => model.origins).sort((one, other) => one - other);
  period.value = usual && {
    from: origins[0] ?? usual.from,
    to: origins.at(-1) ?? usual.to,
    every: usual.every,
  };
});

const question = ref(TARGET);
const step = computed(() => (busy.value || chosen.value ? RESULTS : question.value));
const canNext = computed(() => {
  if (step.value === MODELS) return chosenModels.value.length > 0;
  return step.value !== PERIOD || (period.value !== undefined && !suggested.loading.value);
});

async function next(): Promise<unknown> {
  if (step.value === RESULTS) return router.push('/forecasts');
  const models = [...chosenModels.value, ...outside.value.map(({ model }) => model)];
  if (step.value === PERIOD) return start({ ...target, ...period.value, models });
  question.value++;
}

async function back(): Promise<void> {
  if (step.value === RESULTS) await choose(undefined);
  else question.value--;
}
</script>

<template>
  <ScreenPage v-if="!signal" title="Compare models"><NoDataYet /><LabelModelsLink /></ScreenPage>
  <WizardFrame
    v-else
    title="Compare models"
    :steps="STEPS"
    :step="step"
    :busy="busy"
    :error="step >= PERIOD ? (error ?? suggested.error.value) : null"
    :can-next="canNext"
    :next-label="step === RESULTS ? 'Finish' : 'Next'"
    @next="next"
    @back="back"
    @cancel="busy ? stop() : router.push('/forecasts')"
  >
    <template v-if="step === TARGET">
      <p class="finding">
        Which model can you trust on these data? EpiDesk goes back to past dates, lets each model forecast
        from only what was known then, and scores it against what happened.
      </p>
      <section class="card stack">
        <div class="row">
          <TargetFields
            v-model:signal="target.signal"
            v-model:step="target.step"
            v-model:horizons="target.horizons"
          />
        </div>
        <InputChoice
          v-model:covariates="target.covariates"
          v-model:neighbours="target.neighbours"
          :signal="target.signal"
        />
      </section>
      <LabelModelsLink />
      <RunList title="Earlier comparisons" :runs="runs" @open="choose" />
    </template>
    <template v-else-if="step === MODELS">
      <ModelChoice v-model="chosenModels" :models="models" />
      <ImportedModels
        v-model="tickedImports"
        :signal="signal.name"
        :step="target.step"
        :models="imported.data.value ?? []"
        @imported="imported.reload"
      />
    </template>
    <PeriodChoice
      v-else-if="step === PERIOD && period"
      v-model:from="period.from"
      v-model:to="period.to"
      v-model:every="period.every"
      :signal="signal"
      :imported="outside.length > 0"
    />
    <template v-else-if="busy">
      <p class="finding">Testing the models on past dates…</p>
      <JobsTray />
      <p class="muted">
        You can use other screens meanwhile. The result is kept under “Earlier comparisons” on the Forecasts
        screen.
      </p>
    </template>
    <template v-else-if="chosen && view?.run.id === chosen.id">
      <StaleNote v-if="chosen.stale" subject="comparison" :busy="busy" @refresh="refresh" />
      <ComparisonResult :key="view.run.id" :view="view" />
    </template>
    <template v-if="step === PERIOD" #status>Next runs the comparison.</template>
  </WizardFrame>
</template>
