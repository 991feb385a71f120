<script setup lang="ts">
import { NInput } from 'naive-ui';
import { computed, useTemplateRef } from 'vue';
import { useRouter } from 'vue-router';
import { topicTitle } from '../../domain/topic-views.ts';
import { formatPercent } from '../../domain/words.ts';
import { call } from '../api.ts';
import WizardFrame from '../components/WizardFrame.vue';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import MarkedArticle from '../documents/MarkedArticle.vue';
import { useAnnotator } from '../labelling/useAnnotator.ts';
import CourseChart from './CourseChart.vue';
import LabelForm from './LabelForm.vue';
import TopicWords from './TopicWords.vue';
import { useTopicStore } from './store.ts';

const { topic: asked = '' } = defineProps<{ topic?: string }>();

const router = useRouter();
const store = useTopicStore();
const annotator = useAnnotator();
const form = useTemplateRef('form');
const { busy, error, run } = useAction();

const topics = computed(() => store.view?.topics ?? []);
const id = computed(() => Number(asked) || 1);
const current = computed(() => topics.value.find((topic) => topic.id === id.value));
const colourOf = (id: number) =>
  store.groups.find(({ members }) => members.some((one) => one.id === id))?.colour;
const labelled = computed(() => topics.value.filter(({ name, noise }) => name || noise).length);
const { data: typical, error: typicalError } = useQuery(() => {
  const topic = id.value;
  return store.reading
    ? call('topics.typical', { ...store.subject, topic }).then((articles) => ({ topic, articles }))
    : undefined;
});

const go = (topic: number) =>
  router.push(topic >= 1 && topic <= topics.value.length ? `/topics/label/${topic}` : '/topics');
const next = () =>
  run(async () => {
    await form.value?.save();
    await go(id.value + 1);
  });

function turn(step: number): void {
  // A field saves what was typed when it loses focus.
  (document.activeElement as HTMLElement).blur();
  void go(id.value + step);
}
</script>

<template>
  <WizardFrame
    :title="current ? `Label topic ${id} of ${topics.length}` : 'Label topics'"
    :steps="['Name each topic, give it a theme, or mark it as noise']"
    :step="0"
    finished
    :busy
    :error="error ?? typicalError ?? store.failure"
    :next-label="id < topics.length ? 'Save and next' : 'Finish'"
    @next="next"
    @keydown.page-down.prevent="turn(1)"
    @keydown.page-up.prevent="turn(-1)"
  >
    <template v-if="current">
      <nav class="row" aria-label="Topics">
        <RouterLink
          v-for="one in topics"
          :key="one.id"
          :to="`/topics/label/${one.id}`"
          :title="topicTitle(one)"
          :class="{ done: one.name || one.noise, current: one.id === id }"
          :style="{ borderColor: colourOf(one.id) }"
          >{{ one.id }}</RouterLink
        >
        <NInput
          v-model:value="annotator"
          class="push"
          size="small"
          style="width: 170px"
          placeholder="Your name, for a team"
          :maxlength="200"
          :input-props="{ 'aria-label': 'Signed by', dir: 'auto' }"
        />
        <RouterLink to="/topics">Close</RouterLink>
      </nav>
      <LabelForm ref="form" :key="id" :topic="current" @failed="error = $event" />
      <div class="halves">
        <section class="card stack">
          <TopicWords :colour="colourOf(id)" :words="current[store.wording]" :largest="30" />
          <CourseChart v-if="store.courses?.weeks.length" :courses="store.courses" :topic="current" />
        </section>
        <section class="card stack">
          <h2>Most typical articles</h2>
          <p v-if="!store.reading" class="muted">
            This model has not read your documents yet. Let it do so on the Topics screen.
          </p>
          <MarkedArticle
            v-for="{ id: key, text, spans, day, place, share } in typical?.topic === id
              ? typical.articles
              : []"
            :key="key"
            :text
            :spans
            :day
            :place
            :note="`${formatPercent(share)} this topic`"
          />
        </section>
      </div>
    </template>
    <template #status
      >{{ labelled }} of {{ topics.length }} labelled. Enter saves and goes on; Page Up and Page Down
      turn.</template
    >
  </WizardFrame>
</template>

<style scoped>
nav {
  gap: 4px;
}
nav a {
  min-width: 28px;
  border-bottom: 3px solid transparent;
  color: var(--muted);
  text-align: center;
  text-decoration: none;
}
.done::after {
  content: '✓';
}
nav .current {
  background: var(--border);
  color: var(--text);
  font-weight: 600;
}
.halves {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-items: start;
  gap: 12px;
}
</style>
