<script setup lang="ts">
import { NButton, NInput } from 'naive-ui';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { describeDay } from '../../domain/day.ts';
import type { Suggestion } from '../../domain/labelling.ts';
import { CHANGES, type Change, type LabelDecision } from '../../domain/labels.ts';
import { formatPercent } from '../../domain/words.ts';
import { call } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import { useKeys } from './useKeys.ts';

type Labels = LabelDecision['labels'];

const props = defineProps<{
  collection: string;
  documentId: number;
  initial?: { labels: Labels; note?: string };
  suggestions?: Suggestion[];
}>();
const emit = defineEmits<{
  decide: [decision: { outcome: 'labelled' | 'skipped'; labels: Labels; note: string }];
}>();

/** The letters that no command takes. Labels beyond these are reached with the arrows. */
const KEYS = [...'1234567890QWERTYIOPDFGJKLZXVM'];

const project = useProjectStore();
const noteField = useTemplateRef('noteField');
const page = useTemplateRef('page');
const list = useTemplateRef('list');
const { data: scheme, error: schemeError } = useQuery(() =>
  call('labels.scheme', { collection: props.collection }),
);
const { data: found, error } = useQuery(() => call('documents.read', { ids: [props.documentId] }));
const article = computed(() => found.value?.[0]);
const source = computed(() => {
  const { placeId, day = null, givenId } = article.value ?? {};
  const place = placeId && project.placesById.get(placeId)?.name;
  return [place, day !== null && describeDay(day), givenId].filter(Boolean).join(' · ');
});

const chosen = ref(new Map<string, Change | undefined>());
const note = ref('');
const cursor = ref(0);
const nothingChosen = ref(false);
const labels = computed(() => scheme.value ?? []);
const pointed = computed(() => labels.value.at(cursor.value));
const suggested = computed(() => new Map(props.suggestions?.map((one) => [one.name, one.probability])));

watch(
  () => [props.documentId, JSON.stringify(props.initial)].join(),
  () => {
    chosen.value = new Map(props.initial?.labels.map(({ name, change }) => [name, change]));
    note.value = props.initial?.note ?? '';
    nothingChosen.value = false;
  },
  { immediate: true },
);

// Enter would otherwise follow the link that led here, and Page Down would not scroll the article.
watch(article, () => page.value?.focus({ preventScroll: true }), { flush: 'post' });

function point(index: number): void {
  cursor.value = (index + labels.value.length) % labels.value.length;
  list.value?.children[cursor.value]?.scrollIntoView({ block: 'nearest' });
}

function toggle(index: number): void {
  point(index);
  const { name } = labels.value[index];
  if (!chosen.value.delete(name)) chosen.value.set(name, undefined);
}

function nextChange(name: string): void {
  const change = chosen.value.get(name);
  chosen.value.set(name, CHANGES.at(change ? CHANGES.indexOf(change) + 1 : 0));
}

function decide(outcome: 'labelled' | 'skipped', labels: Labels = []): void {
  // Nothing is decided about an article that is not yet in view.
  if (article.value?.id === props.documentId) emit('decide', { outcome, labels, note: note.value.trim() });
}

function save(): void {
  const marked = labels.value.filter(({ name }) => chosen.value.has(name));
  nothingChosen.value = marked.length === 0;
  if (marked.length > 0)
    decide(
      'labelled',
      marked.map(({ name }) => ({ name, change: chosen.value.get(name) })),
    );
}

function accept(): void {
  for (const name of suggested.value.keys()) chosen.value.set(name, chosen.value.get(name));
}

useKeys((code, { target }) => {
  const index = KEYS.indexOf(code);
  if (index >= 0 && index < labels.value.length) return () => toggle(index);
  const commands: Record<string, (() => unknown) | undefined> = {
    ENTER: save,
    N: () => decide('labelled'),
    S: () => decide('skipped'),
    A: accept,
    C: () => pointed.value && nextChange(pointed.value.name),
    SLASH: () => noteField.value?.focus(),
    ARROWDOWN: () => point(cursor.value + 1),
    ARROWUP: () => point(cursor.value - 1),
    SPACE: (target as HTMLElement).closest('button, input, [role=checkbox]')
      ? undefined
      : () => toggle(cursor.value),
  };
  return commands[code];
});
</script>

<template>
  <ErrorNote :message="error ?? schemeError" />
  <div class="labeller">
    <section class="card stack">
      <p class="muted" dir="auto">{{ source }}</p>
      <article :key="article?.id" ref="page" dir="auto" tabindex="-1" aria-label="Article">
        {{ article?.text }}
      </article>
      <p v-if="pointed" class="definition" dir="auto">
        <b>{{ pointed.name }}.</b> {{ pointed.definition || 'It has no definition yet.' }}
      </p>
      <NInput
        ref="noteField"
        v-model:value="note"
        :maxlength="2000"
        placeholder="Note (press / to write, Enter when done)"
        :input-props="{ 'aria-label': 'Note', dir: 'auto' }"
        @keydown.enter.stop="noteField?.blur()"
        @keydown.esc="noteField?.blur()"
      />
      <div class="row" @mousedown.prevent>
        <NButton type="primary" @click="save">Save<kbd>Enter</kbd></NButton>
        <NButton @click="decide('labelled')">None<kbd>N</kbd></NButton>
        <NButton @click="decide('skipped')">Skip<kbd>S</kbd></NButton>
        <NButton v-if="suggested.size" @click="accept">Mark suggested<kbd>A</kbd></NButton>
      </div>
      <p v-if="nothingChosen && !chosen.size" role="alert">Mark a label first, or press N if none applies.</p>
    </section>
    <section class="card stack">
      <ul ref="list" aria-label="Labels">
        <li
          v-for="({ name, definition }, index) in labels"
          :key="name"
          :class="{ pointed: index === cursor, chosen: chosen.has(name) }"
        >
          <label :title="definition">
            <kbd :class="{ blank: !KEYS[index] }">{{ KEYS[index] }}</kbd>
            <input
              type="checkbox"
              :checked="chosen.has(name)"
              @focus="point(index)"
              @change="toggle(index)"
            />
            <span dir="auto">{{ name }}</span>
          </label>
          <span v-if="suggested.has(name)" class="suggested"
            >suggested {{ formatPercent(suggested.get(name)!) }}</span
          >
          <NButton v-if="chosen.has(name)" size="tiny" @mousedown.prevent @click="nextChange(name)">{{
            chosen.get(name) ?? 'change?'
          }}</NButton>
        </li>
      </ul>
      <p class="muted">↑ ↓ read definitions · Space marks · C new, changed or lifted</p>
    </section>
  </div>
</template>

<style scoped>
.labeller {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 480px);
  gap: 12px;
  height: max(420px, 100vh - 200px);
}
section {
  min-height: 0;
}
article {
  flex: 1;
  overflow-y: auto;
  font-size: 16px;
  line-height: 1.6;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.definition {
  overflow-y: auto;
  max-height: 30%;
  padding: 8px 12px;
  border-radius: 6px;
  background: var(--page);
}
ul {
  flex: 1;
  overflow-y: auto;
  margin: 0;
  padding: 0;
}
li,
label {
  display: flex;
  align-items: center;
  gap: 8px;
}
li {
  min-height: 31px;
  padding-inline: 0 6px;
  border-inline-start: 3px solid transparent;
}
label {
  flex: 1;
  cursor: pointer;
}
input {
  margin: 0;
  accent-color: var(--accent);
}
.pointed {
  border-color: var(--accent);
}
.chosen {
  background: var(--accent-soft);
}
.suggested {
  color: var(--accent);
  font-size: 12px;
  white-space: nowrap;
}
kbd {
  min-width: 20px;
  margin-inline-start: 8px;
  padding: 0 4px;
  border: 1px solid;
  border-radius: 4px;
  font: 11px/1.5 system-ui;
  text-align: center;
}
.blank {
  visibility: hidden;
}
</style>
