<script setup lang="ts">
import { computed } from 'vue';
import type { ImportInspection, ImportKind } from '../../domain/ingest.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import type { Answers } from './choices.ts';
import CompleteUntil from './CompleteUntil.vue';
import RowFilter from './RowFilter.vue';

const { inspection, kind } = defineProps<{ inspection: ImportInspection; kind: ImportKind }>();
const answers = defineModel<Answers>({ required: true });

const ENDS = [
  { value: 'start', label: 'First day' },
  { value: 'end', label: 'Last day' },
];

const dated = computed(() =>
  kind === 'counts' && inspection.period?.cadence !== 'day'
    ? (answers.value.dated ?? inspection.period?.dated)
    : undefined,
);
</script>

<template>
  <section
    v-if="dated || kind === 'line-list' || inspection.filters?.length"
    class="card stack"
    aria-label="How rows are counted"
  >
    <div v-if="dated" class="row">
      <span>Each date is its period’s</span>
      <ChoiceButtons
        label="Each date is its period’s"
        :model-value="dated"
        :options="ENDS"
        @update:model-value="answers = { ...answers, dated: $event as Answers['dated'] }"
      />
    </div>
    <p v-if="kind === 'line-list'" class="muted">
      Each row is one case, counted on the day in the column marked Date below.
    </p>
    <RowFilter v-if="inspection.filters?.length" v-model="answers" :filters="inspection.filters" />
    <CompleteUntil v-if="kind === 'line-list'" v-model="answers" :inspection />
  </section>
</template>
