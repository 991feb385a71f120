<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { CODE_PAGES } from '../../domain/encodings.ts';
import type { ImportInspection, ImportKind } from '../../domain/ingest.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import DayField from '../components/DayField.vue';
import FormField from '../components/FormField.vue';
import { spreadColumns, type Answers } from './choices.ts';
import TextField from './TextField.vue';

const { inspection, kind } = defineProps<{ inspection: ImportInspection; kind: ImportKind }>();
const answers = defineModel<Answers>({ required: true });

const AUTOMATIC = 'automatic';
const SETTINGS = [
  { key: 'dates', label: 'Order of dates', titles: { dmy: 'Day first', mdy: 'Month first' } },
  { key: 'weeks', label: 'Week numbers', titles: { iso: 'ISO, from Monday', mmwr: 'MMWR, from Sunday' } },
  { key: 'dated', label: 'A report’s date is its', titles: { start: 'First day', end: 'Last day' } },
  {
    key: 'cadence',
    label: 'Reports come',
    titles: {
      day: 'Daily',
      week: 'Weekly',
      fortnight: 'Fortnightly',
      month: 'Monthly',
      irregular: 'Irregularly',
    },
  },
  { key: 'decimal', label: 'Decimal mark', titles: { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' } },
  {
    key: 'encoding',
    label: 'Letters (if names look wrong)',
    titles: { 'utf-8': 'Unicode (UTF-8)', ...CODE_PAGES },
  },
] as const;

const FEWER_SETTINGS: Partial<Record<ImportKind, { title: string; keys: string[] }>> = {
  boundaries: { title: 'letters', keys: ['encoding'] },
  documents: { title: 'dates and letters', keys: ['dates', 'encoding'] },
  interventions: { title: 'dates and letters', keys: ['dates', 'encoding'] },
};
const settings = computed(() =>
  SETTINGS.filter(({ key }) => FEWER_SETTINGS[kind]?.keys.includes(key) ?? true),
);

const optionsOf = (titles: Record<string, string>) =>
  Object.entries({ [AUTOMATIC]: 'Automatic', ...titles }).map(([value, label]) => ({ value, label }));

const lacksPlaces = computed(
  () =>
    kind !== 'boundaries' &&
    kind !== 'grid' &&
    inspection.columns.length > 0 &&
    spreadColumns(inspection).length === 0 &&
    !inspection.columns.some(({ role }) => role === 'location' || role === 'code' || role === 'latitude'),
);

const issued = computed(() => answers.value.issued ?? inspection.period?.lastDay);

function set(key: keyof Answers, value: unknown): void {
  answers.value = { ...answers.value, [key]: value === AUTOMATIC || value === '' ? undefined : value };
}
</script>

<template>
  <FormField v-if="lacksPlaces" label="If the whole file is about one place, its name" :width="340">
    <TextField label="Name of the place" :value="answers.location ?? ''" @change="set('location', $event)" />
  </FormField>
  <FormField
    v-if="inspection.columns.some(({ role }) => role === 'labels')"
    label="What separates labels in a cell"
    :width="340"
  >
    <TextField
      label="Separator of labels"
      placeholder="Automatic"
      :value="answers.separator ?? ''"
      @change="set('separator', $event)"
    />
  </FormField>
  <details>
    <summary>More settings: {{ FEWER_SETTINGS[kind]?.title ?? 'dates, numbers and letters' }}</summary>
    <div class="card row">
      <FormField v-for="{ key, label, titles } in settings" :key :label :width="196">
        <ChoiceSelect
          :label
          size="medium"
          :model-value="answers[key] ?? AUTOMATIC"
          :options="optionsOf(titles)"
          @update:model-value="set(key, $event)"
        />
      </FormField>
      <DayField
        v-if="issued !== undefined && kind !== 'documents' && kind !== 'interventions'"
        label="File issued on"
        :model-value="issued"
        @update:model-value="set('issued', $event)"
      />
      <NButton @click="answers = {}">Undo all my choices</NButton>
    </div>
  </details>
</template>

<style scoped>
.card {
  align-items: end;
  margin-top: 6px;
}
</style>
