<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { ref, watch } from 'vue';
import type { Coverage } from '../../domain/collection.ts';
import { describeDay, type Day } from '../../domain/day.ts';
import { counted, formatNumber, listed } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import { useCollectionStore } from '../stores/collection.ts';
import { useProjectStore } from '../stores/project.ts';
import CollectionSelect from './CollectionSelect.vue';
import CoverageGrid from './CoverageGrid.vue';
import MarkedArticle from './MarkedArticle.vue';
import StopWords from './StopWords.vue';

const PAGE_SIZE = 10;

const project = useProjectStore();
const collection = useCollectionStore();
const typed = ref('');
const query = ref('');
const page = ref(1);
const cell = ref<{ placeId: number | null; name: string; week: Day }>();
watch(
  () => collection.version,
  () => (cell.value = undefined),
);
watch([query, cell, () => collection.version], () => (page.value = 1));

const { data: coverage, error } = useQuery(() =>
  collection.version ? call('documents.coverage', { collection: collection.name }) : undefined,
);
const {
  data: found,
  error: searchError,
  loading,
} = useQuery(() =>
  collection.version
    ? call('documents.search', {
        collection: collection.name,
        query: query.value,
        placeId: cell.value?.placeId,
        week: cell.value?.week,
        offset: (page.value - 1) * PAGE_SIZE,
        limit: PAGE_SIZE,
      })
    : undefined,
);

function describeContents({ documents, repeats, undated, unplaced }: Coverage): string {
  const oddities = [
    repeats > 0 && counted(repeats, 'repeat or near-repeat', 'repeats or near-repeats'),
    undated > 0 && `${formatNumber(undated)} without a date`,
    unplaced > 0 && `${formatNumber(unplaced)} without a place`,
  ].filter((words) => words !== false);
  return counted(documents, 'document') + (oddities.length > 0 ? `, including ${listed(oddities)}` : '');
}
</script>

<template>
  <CollectionSelect />
  <ErrorNote :message="error ?? searchError" />
  <template v-if="coverage">
    <p class="finding">
      The collection “<bdi>{{ collection.name }}</bdi
      >” holds {{ describeContents(coverage) }}.
    </p>
    <CoverageGrid v-if="coverage.weeks.length" :coverage @pick="cell = $event" />
  </template>
  <StopWords />
  <section class="card stack" aria-label="Search">
    <form class="row" @submit.prevent="query = typed">
      <NInput
        v-model:value="typed"
        style="width: 340px"
        placeholder="Words to find"
        :input-props="{ 'aria-label': 'Words to find', dir: 'auto' }"
      />
      <NButton attr-type="submit" :loading="loading && query !== ''">Search</NButton>
      <NButton v-if="cell" secondary title="Search all places and weeks" @click="cell = undefined"
        ><bdi>{{ cell.name }}</bdi
        >, week to {{ describeDay(cell.week) }} ×</NButton
      >
      <span v-if="found" class="muted push" role="status">{{ counted(found.total, 'document') }} found</span>
    </form>
    <MarkedArticle
      v-for="{ id, text, spans, day, placeId, originalId } in found?.documents"
      :key="id"
      :text
      :spans
      :day
      :place="placeId === null ? null : project.placesById.get(placeId)?.name"
      :note="originalId === id ? '' : 'Repeats an earlier document'"
    />
    <div v-if="found && found.total > PAGE_SIZE" class="row">
      <NButton :disabled="page === 1" @click="page--">Newer</NButton>
      <NButton :disabled="page * PAGE_SIZE >= found.total" @click="page++">Older</NButton>
    </div>
  </section>
</template>
