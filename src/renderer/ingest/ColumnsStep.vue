<script setup lang="ts">
import { computed } from 'vue';
import type { ImportInspection, ImportKind } from '../../domain/ingest.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import type { Answers } from './choices.ts';
import ColumnTable from './ColumnTable.vue';
import CountingFields from './CountingFields.vue';
import { KIND_WORDS } from './kinds.ts';
import NamingFields from './NamingFields.vue';
import ReadingSettings from './ReadingSettings.vue';

const { kind } = defineProps<{ inspection: ImportInspection; kind: ImportKind }>();
const answers = defineModel<Answers>({ required: true });

const sheetWord = computed(() => (kind === 'boundaries' ? 'Layer' : 'Sheet'));
</script>

<template>
  <div class="row">
    <p class="finding">{{ KIND_WORDS[kind].check }}</p>
    <template v-if="inspection.sheets.length > 1">
      <span class="muted push">{{ sheetWord }}</span>
      <ChoiceSelect
        :label="sheetWord"
        style="width: 260px"
        :model-value="inspection.sheet"
        :options="inspection.sheets.map((sheet) => ({ label: sheet, value: sheet }))"
        @update:model-value="answers = { sheet: $event ?? undefined }"
      />
    </template>
  </div>
  <div class="columns">
    <div class="stack">
      <NamingFields
        v-if="kind === 'line-list' || kind === 'events' || kind === 'grid' || kind === 'documents'"
        v-model="answers"
        :kind
      />
      <CountingFields v-model="answers" :inspection :kind />
      <ColumnTable v-model="answers" :inspection :takes-signals="kind === 'counts'" />
      <ReadingSettings v-model="answers" :inspection :kind />
    </div>
    <section class="card stack preview" aria-label="Preview">
      <h2>Preview</h2>
      <p v-if="inspection.summary" class="muted">{{ inspection.summary }}</p>
      <div
        v-if="inspection.preview.rows.length > 0"
        class="scroller"
        :class="{ prose: kind === 'documents' }"
      >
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
      <p v-else class="muted">The first rows appear here once any question is answered.</p>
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

.prose td {
  vertical-align: top;
}

.prose td:last-child {
  white-space: normal;
}
</style>
