<script setup lang="ts">
import type { ImportInspection } from '../../domain/ingest.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import type { Answers } from './choices.ts';
import ColumnTable from './ColumnTable.vue';
import ReadingSettings from './ReadingSettings.vue';

defineProps<{ inspection: ImportInspection; takesSignals: boolean }>();
const answers = defineModel<Answers>({ required: true });
</script>

<template>
  <div class="row">
    <p class="finding">Check what each column holds. The preview shows how the rows are understood.</p>
    <template v-if="inspection.sheets.length > 1">
      <span class="muted push">Sheet</span>
      <ChoiceSelect
        label="Sheet"
        style="width: 200px"
        :model-value="inspection.sheet"
        :options="inspection.sheets.map((sheet) => ({ label: sheet, value: sheet }))"
        @update:model-value="answers = { sheet: $event ?? undefined }"
      />
    </template>
  </div>
  <div class="columns">
    <div class="stack">
      <ColumnTable v-model="answers" :inspection :takes-signals />
      <ReadingSettings v-model="answers" :inspection />
    </div>
    <section class="card stack preview" aria-label="Preview">
      <h2>Preview</h2>
      <p v-if="inspection.summary" class="muted">{{ inspection.summary }}</p>
      <div v-if="inspection.preview.rows.length > 0" class="scroller">
        <table class="plain-table">
          <thead>
            <tr>
              <th v-for="(header, index) in inspection.preview.headers" :key="index">
                <bdi>{{ header }}</bdi>
              </th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(row, line) in inspection.preview.rows" :key="line">
              <td v-for="(cell, index) in row" :key="index">
                <bdi>{{ cell }}</bdi>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
      <p v-else class="muted">The first rows appear here once the columns are settled.</p>
    </section>
  </div>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  align-items: start;
  gap: 12px;
}

@media (width < 1250px) {
  .columns {
    grid-template-columns: minmax(0, 1fr);
  }
}

.preview {
  position: sticky;
  top: 0;
  gap: 6px;
  font-size: 13px;
}

.scroller {
  overflow: auto;
  max-height: 380px;
  white-space: nowrap;
}
</style>
