<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { ref, watch } from 'vue';
import { formatNumber } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import SelectField from '../components/SelectField.vue';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useCollectionStore } from '../stores/collection.ts';

const collection = useCollectionStore();
const { data } = useQuery(() =>
  collection.version ? call('documents.stopWords', { collection: collection.name }) : undefined,
);
const { busy, error, run } = useAction();
const words = ref('');
const language = ref('');
watch(data, (saved) => {
  words.value = saved?.words.join(' ') ?? '';
  language.value = saved?.language ?? '';
});

const save = () =>
  run(() =>
    call('documents.setStopWords', {
      collection: collection.name,
      words: words.value.split(/\s+/),
      language: language.value,
    }),
  );
</script>

<template>
  <details v-if="data" class="card">
    <summary>Stop words and language</summary>
    <div class="stack">
      <p class="muted">
        Stop words are left out of topics. {{ formatNumber(data.builtIn.length) }} common words are built in,
        and you have added {{ formatNumber(data.words.length) }}. Train again after a change.
      </p>
      <SelectField
        v-model="language"
        label="Language"
        :options="data.languages.map(({ code, name }) => ({ label: name, value: code }))"
      />
      <NInput
        v-model:value="words"
        type="textarea"
        placeholder="Your own, such as newspapers' names"
        :input-props="{ 'aria-label': 'Your stop words', dir: 'auto' }"
      />
      <ErrorNote :message="error" />
      <div><NButton :loading="busy" @click="save">Save stop words</NButton></div>
    </div>
  </details>
</template>
