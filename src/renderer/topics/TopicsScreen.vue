<script setup lang="ts">
import { NButton, NProgress } from 'naive-ui';
import { computed, ref } from 'vue';
import { BACKEND_TITLES, describeSource, TOPIC_MODEL_EXTENSION } from '../../domain/topic-views.ts';
import { formatNumber } from '../../domain/words.ts';
import { call, saveFile } from '../api.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import ErrorNote from '../components/ErrorNote.vue';
import SavedNote from '../components/SavedNote.vue';
import ScreenPage from '../components/ScreenPage.vue';
import CollectionSelect from '../documents/CollectionSelect.vue';
import NoDocumentsYet from '../documents/NoDocumentsYet.vue';
import { useCollectionStore } from '../stores/collection.ts';
import ModelResult from './ModelResult.vue';
import TopicCards from './TopicCards.vue';
import TrainForm from './TrainForm.vue';
import { useTopicStore } from './store.ts';

const store = useTopicStore();
const collection = useCollectionStore();
const saved = ref<string | null>(null);

const models = computed(() =>
  store.models.map((model) => ({
    value: model.id,
    label: `Model ${model.id}: ${describeSource(model)}, ${model.settings.topics} topics`,
  })),
);
const perplexity = computed(() => store.live?.history.at(-1)?.perplexity);
const stage = computed(() => {
  if (store.live?.ended) return 'Finding each document’s topics…';
  return store.live?.topics.length ? 'These topics improve as training goes on.' : 'Reading the documents…';
});

async function importModel(): Promise<void> {
  const [path] = await window.epidesk.chooseFiles('topicModel');
  if (path) store.chosenId = (await call('topics.import', { path })).modelId;
}

async function exportModel(): Promise<void> {
  saved.value = await saveFile(`Topics of ${store.view?.model.collection}`, TOPIC_MODEL_EXTENSION, (target) =>
    call('topics.export', { modelId: store.subject.modelId, ...target }),
  );
}
</script>

<template>
  <ScreenPage title="Topics">
    <template v-if="!store.live" #actions>
      <ChoiceSelect
        v-if="models.length > 1"
        label="Model"
        size="medium"
        style="width: 260px"
        :options="models"
        :model-value="store.modelId ?? null"
        @update:model-value="store.chosenId = $event ?? undefined"
      />
      <NButton :disabled="store.busy" @click="store.run(importModel)">Import a model…</NButton>
      <template v-if="store.view">
        <NButton :disabled="store.busy" @click="store.run(exportModel)">Export model…</NButton>
        <NButton type="primary" @click="$router.push('/topics/label')">Label topics</NButton>
      </template>
    </template>
    <ErrorNote :message="store.failure" />
    <SavedNote v-if="saved" :path="saved" />
    <template v-if="store.live">
      <section class="card stack" aria-label="Training under way">
        <div class="row">
          <p class="finding">
            {{ stage }}
          </p>
          <NButton v-if="!store.live.ended" class="push" @click="call('topics.stop', {})"
            >Stop and keep</NButton
          >
        </div>
        <NProgress v-if="!store.live.ended" :percentage="Math.round(100 * store.live.progress)" />
        <p v-if="store.live.backend" class="muted">
          Training with {{ BACKEND_TITLES[store.live.backend] }}.
          <template v-if="perplexity"
            >Perplexity, which falls as it learns: {{ formatNumber(perplexity) }}.</template
          >
        </p>
      </section>
      <TopicCards :topics="store.live.topics" />
    </template>
    <template v-else>
      <CollectionSelect />
      <ModelResult />
    </template>
    <TrainForm v-if="collection.name" v-show="!store.live" />
    <NoDocumentsYet
      v-else
      description="Import news articles or reports to see what they are about, by place and week."
    />
  </ScreenPage>
</template>
