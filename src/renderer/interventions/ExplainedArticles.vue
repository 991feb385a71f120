<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { ref, watch } from 'vue';
import { counted } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import MarkedArticle from '../documents/MarkedArticle.vue';
import { useProjectStore } from '../stores/project.ts';
import ArticleReasons from './ArticleReasons.vue';

const { collection } = defineProps<{ train: string; collection: string }>();

const project = useProjectStore();
const typed = ref('');
const query = ref('');
const offset = ref(0);
watch(query, () => (offset.value = 0));

const { data: found, error } = useQuery(() =>
  call('documents.search', { collection, query: query.value, offset: offset.value, limit: 1 }),
);
</script>

<template>
  <section class="card stack" aria-label="Why an article has its labels">
    <form class="row" @submit.prevent="query = typed">
      <h2>Why an article has its labels</h2>
      <NInput
        v-model:value="typed"
        class="push"
        style="width: 240px"
        placeholder="Words to find"
        :input-props="{ 'aria-label': 'Words to find', dir: 'auto' }"
      />
      <NButton attr-type="submit">Search</NButton>
      <template v-if="found">
        <span class="muted" role="status"
          >{{ found.total ? `${offset + 1} of` : '' }} {{ counted(found.total, 'article') }}</span
        >
        <NButton :disabled="offset === 0" @click="offset--">Newer</NButton>
        <NButton :disabled="offset + 1 >= found.total" @click="offset++">Older</NButton>
      </template>
    </form>
    <ErrorNote :message="error" />
    <template v-for="{ id, text, spans, day, placeId } in found?.documents" :key="id">
      <MarkedArticle
        :text
        :spans
        :day
        :place="placeId === null ? null : project.placesById.get(placeId)?.name"
      />
      <ArticleReasons :train :document-id="id" />
    </template>
  </section>
</template>
