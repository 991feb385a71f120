<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui';
import { computed } from 'vue';
import { FILTERS, INDEX_VIEWS, type IndexInput, type IndexSettings } from '../../domain/synthetic-index.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import DayField from '../components/DayField.vue';
import NumberField from '../components/NumberField.vue';
import SelectField from '../components/SelectField.vue';
import { useProjectStore } from '../stores/project.ts';
import { optionsOf } from '../components/options.ts';
import { FILTER_TITLES, VIEW_TITLES } from './words.ts';

const settings = defineModel<IndexSettings>({ required: true });
const emit = defineEmits<{ reset: [] }>();

const VIEW_MEANINGS: Record<IndexSettings['view'], string> = {
  retrospective: 'Every value uses all the data, so past values may move when new data arrive.',
  'as-known': 'Each value uses only the data up to its own date, so adding later data never changes it.',
};
const FILTER_OPTIONS = FILTERS.map((value) => ({ value, label: FILTER_TITLES[value] }));
const VIEW_OPTIONS = INDEX_VIEWS.map((value) => ({ value, label: VIEW_TITLES[value] }));

const project = useProjectStore();
const signals = computed(() => optionsOf(project.signalNames));

function change(changes: Partial<IndexSettings>): void {
  settings.value = { ...settings.value, ...changes };
}

function changeInput(at: number, changes: Partial<IndexInput>): void {
  const { inputs } = settings.value;
  change({ inputs: inputs.with(at, { ...inputs[at], ...changes }) });
}

function addInput(): void {
  const { inputs } = settings.value;
  const unused = signals.value.find(({ value }) => !inputs.some(({ signal }) => signal === value));
  change({ inputs: [...inputs, { signal: (unused ?? signals.value[0]).value }] });
}
</script>

<template>
  <section class="card stack" aria-label="Settings for a new index">
    <p class="muted">
      Choose the signals. Divide one by another for a ratio, such as positive tests by all tests.
    </p>
    <div
      v-for="(input, at) in settings.inputs"
      :key="at"
      class="row"
      role="group"
      :aria-label="`Input ${at + 1}`"
    >
      <ChoiceSelect
        label="Signal"
        class="choice"
        :options="signals"
        :model-value="input.signal"
        @update:model-value="changeInput(at, { signal: $event ?? input.signal })"
      />
      <span class="muted">divided by</span>
      <ChoiceSelect
        label="Divided by"
        placeholder="nothing"
        class="choice"
        clearable
        :options="signals.filter(({ value }) => value !== input.signal)"
        :model-value="input.per ?? null"
        @update:model-value="changeInput(at, { per: $event ?? undefined })"
      />
      <NCheckbox
        :checked="input.higherIsBetter ?? false"
        @update:checked="changeInput(at, { higherIsBetter: $event })"
      >
        Higher is better
      </NCheckbox>
      <NButton
        size="small"
        quaternary
        :disabled="settings.inputs.length === 1"
        @click="change({ inputs: settings.inputs.toSpliced(at, 1) })"
        >Remove</NButton
      >
    </div>
    <div class="row">
      <NButton size="small" @click="addInput">Add a signal or ratio</NButton
      ><NButton size="small" quaternary class="push" @click="emit('reset')">Use the usual settings</NButton>
    </div>
    <div class="row">
      <SelectField
        label="Smoothing"
        :options="FILTER_OPTIONS"
        :model-value="settings.filter"
        @update:model-value="change({ filter: $event })"
      />
      <NumberField
        v-if="settings.filter !== 'none'"
        label="Over days"
        :model-value="settings.smooth"
        @update:model-value="change({ smooth: $event })"
      />
      <SelectField
        label="View"
        :options="VIEW_OPTIONS"
        :model-value="settings.view"
        @update:model-value="change({ view: $event })"
      />
      <DayField
        label="Use data up to"
        :model-value="settings.origin"
        @update:model-value="change({ origin: $event })"
      />
      <NumberField
        label="Random seed"
        :min="0"
        :model-value="settings.seed"
        @update:model-value="change({ seed: $event })"
      />
    </div>
    <p class="muted">{{ VIEW_MEANINGS[settings.view] }}</p>
  </section>
</template>

<style scoped>
.choice {
  width: 220px;
}
</style>
