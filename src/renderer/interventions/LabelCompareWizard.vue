<script setup lang="ts">
import { NButton, NDatePicker } from 'naive-ui';
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { parseIsoDay } from '../../domain/day.ts';
import type { Scoring } from '../../domain/interventions.ts';
import type { LabelComparison, Split } from '../../domain/label-comparison.ts';
import { call } from '../api.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import FormField from '../components/FormField.vue';
import ScreenPage from '../components/ScreenPage.vue';
import SelectField from '../components/SelectField.vue';
import WizardFrame from '../components/WizardFrame.vue';
import { useQuery } from '../composables/useQuery.ts';
import JobsTray from '../frame/JobsTray.vue';
import ComparisonResult from './ComparisonResult.vue';
import NothingToLearnFrom from './NothingToLearnFrom.vue';
import SourceFields from './SourceFields.vue';
import { useInterventionStore } from './store.ts';

const STEPS = ['What to predict', 'Split', 'Results'];
const [TARGET, SPLIT, RESULTS] = STEPS.keys();
const SPLITS = [
  { value: 'forward', label: 'Forward in time' },
  { value: 'random', label: 'Random' },
] as const;
const SPLIT_MEANINGS = {
  forward: 'Models learn from earlier weeks and are tested on later ones, as they would be in use.',
  random:
    'The test part is drawn from all weeks. Scores are usually higher than in use, because the models have seen the weeks before and after.',
};
const SCORED_WEEKS = [
  { value: 'all' as const, label: 'All weeks' },
  { value: 'paper' as const, label: 'As in the paper' },
];

const router = useRouter();
const store = useInterventionStore();

const units = computed(() => [
  { value: 'country-week' as const, label: 'Each country’s weekly changes', disabled: !store.hasMeasures },
  { value: 'document' as const, label: 'Each document’s labels', disabled: !store.train },
]);
const unit = ref<LabelComparison['unit']>(store.hasMeasures ? 'country-week' : 'document');
const split = ref<Split>('forward');
const splitDate = ref<string | null>(null);
const scoring = ref<Scoring>('all');
const question = ref(TARGET);
const step = computed(() => (store.comparing || store.comparison ? RESULTS : question.value));
const { data: last } = useQuery(() =>
  step.value === TARGET ? call('interventions.lastComparison', { unit: unit.value }) : undefined,
);

function leave(): void {
  store.comparison = undefined;
  void router.push('/interventions');
}

function compare(): void {
  const splitAt = split.value === 'forward' && splitDate.value ? parseIsoDay(splitDate.value) : undefined;
  void store.compare(unit.value, split.value, { splitAt, scoring: scoring.value });
}

function next(): void {
  if (step.value === RESULTS) leave();
  else if (step.value === SPLIT) compare();
  else question.value++;
}

function back(): void {
  if (step.value === RESULTS) store.comparison = undefined;
  else question.value--;
}
</script>

<template>
  <ScreenPage v-if="!store.hasMeasures && !store.train" title="Compare label models">
    <NothingToLearnFrom />
  </ScreenPage>
  <WizardFrame
    v-else
    title="Compare label models"
    :steps="STEPS"
    :step
    :busy="store.comparing"
    :error="store.comparisonError"
    :next-label="step === RESULTS ? 'Finish' : 'Next'"
    @next="next"
    @back="back"
    @cancel="store.comparing ? store.stopComparing() : leave()"
  >
    <template v-if="step === TARGET">
      <p class="finding">
        Which model finds interventions best in these data? Each learns from one part, and is scored on a part
        that it has not seen.
      </p>
      <section class="card stack">
        <ChoiceButtons v-model="unit" label="What to predict" :options="units" />
        <p v-if="!store.hasMeasures" class="muted">To test weekly changes, import recorded measures.</p>
        <p v-if="!store.train" class="muted">To test documents’ labels, label or import some.</p>
        <div class="row"><SourceFields /></div>
      </section>
      <div v-if="last"><NButton @click="store.comparison = last">Show the last comparison</NButton></div>
    </template>
    <template v-else-if="step === SPLIT"
      ><p class="finding">Which part should the models be tested on?</p>
      <section class="card stack">
        <ChoiceButtons v-model="split" label="Split" :options="SPLITS" />
        <p>{{ SPLIT_MEANINGS[split] }}</p>
        <details v-if="unit === 'country-week'">
          <summary>Settings for experts</summary>
          <div class="row">
            <FormField v-if="split === 'forward'" label="A day of the first test week" :width="240">
              <NDatePicker
                v-model:formatted-value="splitDate"
                format="d MMM yyyy"
                value-format="yyyy-MM-dd"
                placeholder="After 70% of the weeks"
                :actions="null"
                clearable
              />
            </FormField>
            <SelectField v-model="scoring" label="Weeks to score" :options="SCORED_WEEKS" />
          </div>
          <p class="muted">The paper skips weeks without any change, which raises every score.</p>
        </details>
      </section></template
    >
    <template v-else-if="store.comparing">
      <p class="finding">Training and testing the models…</p>
      <JobsTray />
      <p class="muted">You can use other screens meanwhile, and come back here for the result.</p>
    </template>
    <ComparisonResult v-else-if="store.comparison" :comparison="store.comparison" />
    <template v-if="step === SPLIT" #status>Next runs the comparison.</template>
  </WizardFrame>
</template>
