<script setup lang="ts">
import { NCheckbox } from 'naive-ui';
import { computed, ref } from 'vue';
import type { ImportInspection } from '../../domain/ingest.ts';
import { formatNumber } from '../../domain/words.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import type { Answers } from './choices.ts';

const { filters } = defineProps<{ filters: NonNullable<ImportInspection['filters']> }>();
const answers = defineModel<Answers>({ required: true });

const opened = ref<string | null>(null);
const shown = computed(() =>
  filters.filter(({ header }) => header === opened.value || answers.value.filter?.[header]),
);

const keptOf = ({ header, values }: (typeof filters)[number]) =>
  answers.value.filter?.[header] ?? values.map(({ value }) => value);

function keep(column: (typeof filters)[number], value: string, wanted: boolean): void {
  const others = keptOf(column).filter((kept) => kept !== value);
  const kept = wanted ? [...others, value] : others;
  const filter = Object.entries(answers.value.filter ?? {}).filter(([header]) => header !== column.header);
  if (column.values.some((one) => !kept.includes(one.value))) filter.push([column.header, kept]);
  opened.value = column.header;
  answers.value = { ...answers.value, filter: Object.fromEntries(filter) };
}
</script>

<template>
  <div class="row">
    <span>Count only some rows, by</span>
    <ChoiceSelect
      v-model="opened"
      label="Column to filter by"
      placeholder="Choose a column"
      style="width: 220px"
      :options="filters.map(({ header }) => ({ value: header, label: header }))"
    />
  </div>
  <div v-for="column in shown" :key="column.header" class="row" role="group" :aria-label="column.header">
    <strong
      ><bdi>{{ column.header }}</bdi></strong
    >
    <NCheckbox
      v-for="{ value, rows } in column.values"
      :key="value"
      :checked="keptOf(column).includes(value)"
      @update:checked="keep(column, value, $event)"
    >
      <bdi>{{ value || 'Empty' }}</bdi> <span class="muted">({{ formatNumber(rows) }})</span>
    </NCheckbox>
  </div>
</template>
