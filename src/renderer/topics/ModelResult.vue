<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { BACKEND_TITLES, topicTitle } from '../../domain/topic-views.ts';
import { counted, formatNumber, formatPercent } from '../../domain/words.ts';
import { call } from '../api.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import { useAnnotator } from '../labelling/useAnnotator.ts';
import { useCollectionStore } from '../stores/collection.ts';
import CourseGrid from './CourseGrid.vue';
import MeasureList from './MeasureList.vue';
import ThemeChart from './ThemeChart.vue';
import TopicCards from './TopicCards.vue';
import WordingChoice from './WordingChoice.vue';
import { useTopicStore } from './store.ts';

const store = useTopicStore();
const collection = useCollectionStore();
const annotator = useAnnotator();
const figure = ref<'themes' | 'shares' | 'time'>('themes');

const figures = computed(() => [
  { value: 'themes' as const, label: 'By theme' },
  { value: 'shares' as const, label: 'As a chart' },
  { value: 'time' as const, label: 'Over time', disabled: !store.courses?.weeks.length },
]);

const topics = computed(() => store.view?.topics ?? []);
const subjects = computed(() => store.groups.flatMap(({ members }) => members).filter(({ noise }) => !noise));
const largest = computed(() =>
  subjects.value.toSorted((one, other) => (other.share ?? 0) - (one.share ?? 0)).at(0),
);
const offered = computed(() => topics.value.filter((topic) => topic.offered).length);

const resume = () => store.train(() => call('topics.resume', { modelId: store.subject.modelId }));
const apply = () => store.run(() => call('topics.apply', store.subject));
const accept = () =>
  store.run(() =>
    call('topics.acceptOffered', { modelId: store.subject.modelId, annotator: annotator.value }),
  );
</script>

<template>
  <template v-if="store.view">
    <p class="finding">
      {{ counted(topics.length, 'topic') }} from {{ counted(store.view.model.documents, 'document') }}.
      <template v-if="largest?.share"
        >The largest is “<bdi>{{ topicTitle(largest) }}</bdi
        >”, with {{ formatPercent(largest.share) }} of the text.</template
      >
    </p>
    <NAlert v-if="!store.view.model.finished" type="info"
      >Training stopped at {{ formatPercent(store.view.model.progress) }}. The topics can be used as they
      stand.
      <NButton
        v-if="!store.view.model.stale && store.view.model.collectionId !== null"
        size="small"
        :disabled="store.busy"
        @click="resume"
        >Resume training</NButton
      ></NAlert
    >
    <NAlert v-if="collection.name && (store.view.application?.stale ?? true)" type="info"
      >This model has not read <bdi>{{ collection.name }}</bdi> as it is now. That needs no retraining.
      <NButton size="small" :disabled="store.busy" @click="apply"
        >Find topics for the new documents</NButton
      ></NAlert
    >
    <NAlert v-if="store.view.application?.unread" type="warning"
      >Documents with none of this model's words: {{ formatNumber(store.view.application.unread) }} of
      {{ formatNumber(store.view.application.documents) }}.</NAlert
    >
    <NAlert v-if="offered" type="info"
      >An earlier model has names for {{ counted(offered, 'matching topic') }}.
      <NButton size="small" :disabled="store.busy" @click="accept">Take over the names</NButton></NAlert
    >
    <div class="row muted">
      <MeasureList v-if="store.view.measures" :measures="store.view.measures" /><span class="push"
        >Trained with {{ BACKEND_TITLES[store.view.model.backend] }}, seed
        {{ store.view.model.settings.seed }}</span
      >
    </div>
    <div class="row">
      <ChoiceButtons v-model="figure" label="View" :options="figures" /><WordingChoice
        v-if="figure !== 'time'"
        class="push"
      />
    </div>
    <section v-if="figure === 'time' && store.courses?.weeks.length" class="card">
      <CourseGrid :courses="store.courses" :topics="subjects" />
    </section>
    <section v-else-if="figure === 'shares'" class="card"><ThemeChart /></section>
    <div v-else class="themes">
      <section
        v-for="({ title, colour, members }, index) in store.groups"
        :key="index"
        class="stack"
        :style="{ '--cards': members.length }"
      >
        <h2 v-if="title">
          <bdi>{{ title }}</bdi>
        </h2>
        <TopicCards :topics="members" :colour />
      </section>
    </div>
  </template>
</template>

<style scoped>
.themes {
  display: flex;
  flex-wrap: wrap;
  gap: 12px 10px;
}

/* Small themes share a row of four cards. */
.themes > section {
  flex-basis: calc(var(--cards) * (100% + 9px) / 4 - 10px);
}
</style>
