<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed, ref, watch } from 'vue';
import { BACKEND_TITLES } from '../../domain/topic-views.ts';
import { counted, formatNumber, formatPercent } from '../../domain/words.ts';
import { call } from '../api.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import { useCollectionStore } from '../stores/collection.ts';
import CourseChart from './CourseChart.vue';
import MeasureList from './MeasureList.vue';
import TopicCards from './TopicCards.vue';
import WordingChoice from './WordingChoice.vue';
import { useTopicStore } from './store.ts';

const store = useTopicStore();
const collection = useCollectionStore();
const figure = ref<'themes' | 'time'>('themes');
const place = ref(-1);
watch(
  () => store.courses,
  () => (place.value = -1),
);

const FIGURES = [
  { value: 'themes', label: 'By theme' },
  { value: 'time', label: 'Over time' },
] as const;

const topics = computed(() => store.view?.topics ?? []);
const subjects = computed(() => topics.value.filter(({ noise }) => !noise));
const largest = computed(() =>
  subjects.value.toSorted((one, other) => (other.share ?? 0) - (one.share ?? 0)).at(0),
);
const offered = computed(() => topics.value.filter((topic) => topic.offered).length);
const groups = computed(() => {
  const themes = [...new Set(subjects.value.map(({ theme }) => theme).filter(Boolean))].sort();
  return [
    ...[...themes, ''].map((theme) => ({
      title: theme || (themes.length ? 'No theme yet' : ''),
      members: subjects.value.filter((topic) => topic.theme === theme),
    })),
    { title: 'Noise', members: topics.value.filter(({ noise }) => noise) },
  ].filter(({ members }) => members.length);
});
const places = computed(() =>
  ['All places', ...(store.courses?.placeNames ?? [])].map((label, index) => ({ label, value: index - 1 })),
);

const resume = () => store.follow(() => call('topics.resume', { modelId: store.subject.modelId }));
const apply = () => store.run(() => call('topics.apply', store.subject));
const accept = () => store.run(() => call('topics.acceptOffered', { modelId: store.subject.modelId }));
</script>

<template>
  <template v-if="store.view">
    <p class="finding">
      {{ counted(topics.length, 'topic') }} from {{ counted(store.view.model.documents, 'document') }}.
      <template v-if="largest?.share"
        >The largest is number {{ largest.id }}, <bdi>{{ largest.name || largest.suggestedName }}</bdi>, with
        {{ formatPercent(largest.share) }} of the text.</template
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
      <ChoiceButtons v-if="store.courses" v-model="figure" label="View" :options="FIGURES" /><WordingChoice
        class="push"
      />
    </div>
    <section v-if="figure === 'time' && store.courses" class="card">
      <CourseChart
        :title="`Topics by week: ${places[place + 1].label}`"
        :courses="store.courses"
        :topics="subjects"
        :place
        :height="420"
      >
        <ChoiceSelect v-model="place" label="Place" style="width: 200px" filterable :options="places" />
      </CourseChart>
      <p class="muted">Weeks without documents are empty, and topics marked as noise are left out.</p>
    </section>
    <section v-for="({ title, members }, index) in groups" v-else :key="index" class="stack">
      <h2 v-if="title">
        <bdi>{{ title }}</bdi>
      </h2>
      <TopicCards :topics="members" />
    </section>
  </template>
</template>
