<script setup lang="ts">
import { NButton, NInput, useMessage } from 'naive-ui';
import { computed, ref } from 'vue';
import { onBeforeRouteLeave, onBeforeRouteUpdate } from 'vue-router';
import type { Label } from '../../domain/labels.ts';
import { labelKey } from '../../domain/scheme.ts';
import { WHO_SCHEME } from '../../domain/who-measures.ts';
import { counted } from '../../domain/words.ts';
import { call, saveFile } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import SavedNote from '../components/SavedNote.vue';
import TermHint from '../components/TermHint.vue';
import { useAction } from '../composables/useAction.ts';

const { collection } = defineProps<{ collection: string }>();

interface Draft {
  savedName?: string;
  name: string;
  definition: string;
  mappings: string;
}

const MAPPINGS_EXPLAINED =
  'Other names or codes, one on each line, that count as this label in imported files and in earlier decisions. To merge two labels, remove one and write its name here.';

const draftsOf = (labels: Label[]): Draft[] =>
  labels.map((label) => ({ ...label, savedName: label.name, mappings: label.mappings.join('\n') }));

const { busy, error, run } = useAction();
const saved = ref<Label[]>([]);
const exported = ref<string | null>(null);
const drafts = ref<Draft[]>([]);
const isChanged = computed(() => JSON.stringify(drafts.value) !== JSON.stringify(draftsOf(saved.value)));

function show(labels: Label[]): void {
  saved.value = labels;
  drafts.value = draftsOf(labels);
}

/** A renamed label keeps its old name as a mapping, so that its documents follow it. */
function labelOf({ savedName, name, definition, mappings }: Draft): Label {
  const isRenamed = savedName !== undefined && labelKey(savedName) !== labelKey(name);
  const lines = [...mappings.split('\n'), isRenamed ? savedName : ''].map((line) => line.trim());
  return { name, definition, mappings: [...new Set(lines.filter(Boolean))] };
}

const save = () =>
  run(async () => show(await call('labels.setScheme', { collection, labels: drafts.value.map(labelOf) })));

async function importScheme(): Promise<void> {
  const [path] = await window.epidesk.chooseFiles('data');
  if (path) show(await call('labels.importScheme', { collection, path }));
}

async function exportScheme(): Promise<void> {
  exported.value = await saveFile(`Labels for ${collection}`, 'csv', (target) =>
    call('labels.exportScheme', { collection, ...target }),
  );
}

const message = useMessage();
function mayLeave(): boolean {
  if (isChanged.value) message.warning('Save the scheme, or undo your changes, before you leave it.');
  return !isChanged.value;
}
onBeforeRouteLeave(mayLeave);
onBeforeRouteUpdate(mayLeave);

void run(async () => show(await call('labels.scheme', { collection })));
</script>

<template>
  <section class="card stack" aria-label="Label scheme">
    <div class="row">
      <p class="finding">
        The scheme has {{ counted(drafts.length, 'label') }}.
        <span class="muted">{{ isChanged ? 'Your changes are not saved yet.' : 'It is saved.' }}</span>
      </p>
      <NButton class="push" :disabled="isChanged" @click="run(importScheme)">Import…</NButton>
      <NButton :disabled="isChanged" @click="run(exportScheme)">Export…</NButton>
      <NButton :disabled="!isChanged" @click="show(saved)">Undo changes</NButton>
      <NButton type="primary" :disabled="!isChanged" :loading="busy" @click="save">Save scheme</NButton>
    </div>
    <ErrorNote :message="error" />
    <SavedNote v-if="exported" :path="exported" />
    <table class="plain-table">
      <thead>
        <tr>
          <th class="name">Label</th>
          <th>Definition, shown while labelling</th>
          <th class="mappings"><TermHint term="Mappings" :explanation="MAPPINGS_EXPLAINED" /></th>
          <th class="action"><span class="visually-hidden">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(draft, index) in drafts" :key="index">
          <td>
            <NInput
              v-model:value="draft.name"
              placeholder="Name"
              :input-props="{ 'aria-label': `Name of label ${index + 1}`, dir: 'auto' }"
            />
          </td>
          <td v-for="field in ['definition', 'mappings'] as const" :key="field">
            <NInput
              v-model:value="draft[field]"
              type="textarea"
              placeholder="Optional"
              :autosize="{ minRows: 1, maxRows: 4 }"
              :input-props="{ 'aria-label': `The ${field} of label ${index + 1}`, dir: 'auto' }"
            />
          </td>
          <td>
            <NButton quaternary :aria-label="`Remove ${draft.name}`" @click="drafts.splice(index, 1)"
              >Remove</NButton
            >
          </td>
        </tr>
      </tbody>
    </table>
    <div class="row">
      <NButton @click="drafts.push({ name: '', definition: '', mappings: '' })">Add a label</NButton>
      <NButton quaternary @click="drafts = []">Start from nothing</NButton>
      <NButton quaternary @click="drafts = draftsOf(WHO_SCHEME)">Start from WHO's 15 groups</NButton>
    </div>
  </section>
</template>

<style scoped>
td {
  vertical-align: top;
}

.name,
.mappings {
  width: 28%;
}

.action {
  width: 90px;
}
</style>
