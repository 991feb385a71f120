<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui';
import type { DecisionTable } from '../../domain/decision-tables.ts';
import { call, saveFile } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useAction } from '../composables/useAction.ts';

const { name, table } = defineProps<{ name: string; table: () => DecisionTable }>();

const message = useMessage();
const { run, error } = useAction();

async function save(): Promise<void> {
  const path = await saveFile(name, 'csv', (target) => call('table.save', { ...table(), ...target }));
  if (path) message.success(`Saved as ${path}.`);
}
</script>

<template>
  <NButton class="push" size="small" :aria-label="`Save as CSV: ${name}`" @click="run(save)"
    >Save as CSV…</NButton
  >
  <ErrorNote :message="error" />
</template>
