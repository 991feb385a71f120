<script setup lang="ts">
import { computed } from 'vue';
import FormField from '../components/FormField.vue';
import type { Answers } from './choices.ts';
import TextField from './TextField.vue';

/** Line lists, events and grids have no column that names their signal, nor have documents one for their collection. */
const { kind } = defineProps<{ kind: 'line-list' | 'events' | 'grid' | 'documents' }>();
const answers = defineModel<Answers>({ required: true });

const FIELDS = [
  { key: 'name', label: 'Name in the project' },
  { key: 'variable', label: 'Variable to read' },
  { key: 'unit', label: 'Unit, such as mm/day' },
] as const;
const fields = computed(() => {
  if (kind === 'documents') return [{ key: 'name', label: 'Name of the collection' }] as const;
  return kind === 'grid' ? FIELDS : FIELDS.slice(0, 1);
});
</script>

<template>
  <section class="card row" aria-label="What is read">
    <FormField v-for="{ key, label } in fields" :key :label :width="180">
      <TextField
        :label
        placeholder="Automatic"
        :value="answers[key] ?? ''"
        @change="answers = { ...answers, [key]: $event || undefined }"
      />
    </FormField>
    <p v-if="kind === 'documents'" class="muted">Give the name of an earlier collection to add to it.</p>
  </section>
</template>
