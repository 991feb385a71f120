<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui';
import { ref } from 'vue';
import type { ImportRecord } from '../../domain/project.ts';
import { listed } from '../../domain/words.ts';
import { call } from '../api.ts';
import LongTable from '../components/LongTable.vue';
import ConfirmDialog from './ConfirmDialog.vue';
import { describeMoment } from '../words.ts';

defineProps<{ imports: ImportRecord[] }>();

const COLUMNS = [
  { key: 'number', title: 'No.', width: 60 },
  { key: 'when', title: 'Imported', width: 180 },
  { key: 'files', title: 'From', width: 260 },
  { key: 'summary', title: 'What it brought' },
  { key: 'undo', title: 'Change', width: 110 },
];

const message = useMessage();
const undoing = ref<ImportRecord>();
const undo = async () => message.success(await call('import.undo', { id: undoing.value!.id }));
</script>

<template>
  <LongTable
    label="Imports"
    :columns="COLUMNS"
    :rows="imports.toSorted((one, other) => other.id - one.id)"
    :row-key="(record) => record.id"
    empty-text="Nothing has been imported yet."
  >
    <template #number="{ row }">{{ row.id }}</template>
    <template #when="{ row }">{{ describeMoment(row.importedAt) }}</template>
    <template #files="{ row }">
      <bdi>{{ listed(row.fileNames) || row.name }}</bdi>
    </template>
    <template #summary="{ row }">{{ row.summary }}</template>
    <template #undo="{ row }"><NButton size="small" @click="undoing = row">Undo…</NButton></template>
  </LongTable>
  <ConfirmDialog
    v-if="undoing"
    :title="`Undo the import of ${undoing.name}?`"
    label="Undo the import"
    :action="undo"
    @close="undoing = undefined"
  >
    <p>{{ undoing.summary }}</p>
    <p v-if="undoing.kind === 'documents'">
      These documents leave the project. If that empties their collection, its topic models and list of labels
      go too.
    </p>
    <p v-else>
      All of this leaves the project. If places or signals go with it, so do the forecasts and other results
      made since.
    </p>
    <p class="muted">Your own files are not touched, and can be imported again.</p>
  </ConfirmDialog>
</template>
