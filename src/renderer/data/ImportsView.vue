<script setup lang="ts">
import type { ImportRecord } from '../../domain/project.ts';
import { listed } from '../../domain/words.ts';
import LongTable from '../components/LongTable.vue';

defineProps<{ imports: ImportRecord[] }>();

const COLUMNS = [
  { key: 'when', title: 'Imported', width: 180 },
  { key: 'files', title: 'From', width: 260 },
  { key: 'summary', title: 'What it brought' },
];

const moments = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
</script>

<template>
  <LongTable
    label="Imports"
    :columns="COLUMNS"
    :rows="imports.toSorted((one, other) => other.id - one.id)"
    :row-key="(record) => record.id"
    empty-text="Nothing has been imported yet."
  >
    <template #when="{ row }">{{ moments.format(new Date(row.importedAt)) }}</template>
    <template #files="{ row }">
      <bdi>{{ listed(row.fileNames) || row.name }}</bdi>
    </template>
    <template #summary="{ row }">{{ row.summary }}</template>
  </LongTable>
</template>
