<script setup lang="ts" generic="Row extends object">
import { NDataTable, type DataTableColumns } from 'naive-ui';
import { computed, type VNodeChild } from 'vue';

/** A table that fills the height left to it and draws only the rows in view. Each column's cells come from the slot named by its key. */
const { columns } = defineProps<{
  label: string;
  columns: { key: string; title: string; width?: number; align?: 'right' }[];
  rows: Row[];
  rowKey: (row: Row) => string | number;
  emptyText: string;
}>();
const slots = defineSlots<Record<string, (cell: { row: Row }) => VNodeChild>>();

const tableColumns = computed((): DataTableColumns<Row> =>
  columns.map((column) => ({ ...column, render: (row) => slots[column.key]({ row }) })),
);
</script>

<template>
  <NDataTable
    class="long-table"
    role="group"
    size="small"
    flex-height
    virtual-scroll
    :aria-label="label"
    :min-row-height="40"
    :columns="tableColumns"
    :data="rows"
    :row-key="rowKey"
  >
    <template #empty>
      <span class="muted">{{ emptyText }}</span>
    </template>
  </NDataTable>
</template>

<style scoped>
.long-table {
  flex: 1 0 260px;
  border-radius: 6px;
  background: var(--surface);
  font-variant-numeric: tabular-nums;
  overflow-wrap: anywhere;
}

.long-table :deep(td) {
  height: 40px;
  padding: 4px 12px;
}

.long-table :deep(th) {
  padding-inline: 12px;
}
</style>
