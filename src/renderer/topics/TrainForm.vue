<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { DEFAULT_SEED } from '../../domain/forecast.ts';
import { FEWEST_TOPICS, MOST_TOPICS } from '../../domain/topic-views.ts';
import { DEFAULT_TOPICS } from '../../domain/topics.ts';
import type { TopicSettings } from '../../domain/topics.ts';
import { counted } from '../../domain/words.ts';
import { call } from '../api.ts';
import FormField from '../components/FormField.vue';
import NumberField from '../components/NumberField.vue';
import SelectField from '../components/SelectField.vue';
import { useQuery } from '../composables/useQuery.ts';
import { fileName } from '../file-name.ts';
import { useCollectionStore } from '../stores/collection.ts';
import SweepChart from './SweepChart.vue';
import { useTopicStore } from './store.ts';

const PRESETS: { label: string; value: TopicSettings['preset'] }[] = [
  { label: 'Default', value: 'default' },
  { label: "The paper's sizes", value: 'paper' },
];

const store = useTopicStore();
const collection = useCollectionStore();
const topics = ref(DEFAULT_TOPICS);
const preset = ref<TopicSettings['preset']>('default');
const seed = ref(DEFAULT_SEED);
const path = ref<string>();
const settings = computed(() => ({ collection: collection.name, preset: preset.value, seed: seed.value }));
const { data: sweep } = useQuery(() =>
  collection.version && !store.busy ? call('topics.lastSweep', { collection: collection.name }) : undefined,
);

const train = (count: number) =>
  store.train(() => call('topics.train', { ...settings.value, topics: count, path: path.value }));
const compare = () => store.run(() => call('topics.sweep', settings.value));

async function chooseEmbeddings(): Promise<void> {
  [path.value] = await window.epidesk.chooseFiles('embeddings');
}
</script>

<template>
  <section class="card stack" aria-label="Training">
    <h2>{{ store.models.length ? 'Train again' : 'No topics yet' }}</h2>
    <p class="muted">
      EpiDesk reads the {{ counted(collection.current?.documents ?? 0, 'document') }} of
      <bdi>{{ collection.name }}</bdi> and finds the subjects that recur. You can stop at any time and go on
      later.
    </p>
    <div class="row">
      <NButton type="primary" :disabled="store.busy" @click="train(topics)">Find {{ topics }} topics</NButton>
      <NButton :disabled="store.busy" @click="compare">Compare numbers of topics</NButton>
    </div>
    <details>
      <summary>Settings for experts</summary>
      <div class="row">
        <NumberField v-model="topics" label="Number of topics" :min="FEWEST_TOPICS" :max="MOST_TOPICS" />
        <SelectField v-model="preset" label="Preset" :options="PRESETS" />
        <NumberField v-model="seed" label="Seed" :min="0" />
        <FormField label="Word embeddings" :width="320">
          <NButton v-if="path" title="Learn them from the documents instead" @click="path = undefined"
            >{{ fileName(path) }} ×</NButton
          >
          <NButton v-else @click="chooseEmbeddings">Use a word2vec or GloVe file…</NButton>
        </FormField>
      </div>
    </details>
    <template v-if="sweep">
      <SweepChart :sweep />
      <div>
        <NButton :disabled="store.busy" @click="train(sweep.recommended)"
          >Train with {{ sweep.recommended }} topics</NButton
        >
      </div>
    </template>
  </section>
</template>
