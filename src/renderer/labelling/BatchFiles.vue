<script setup lang="ts">
import { NAlert, NButton, NInput } from 'naive-ui';
import { computed, ref } from 'vue';
import {
  BATCH_DEFAULTS,
  BATCH_EXTENSION,
  describeHandOut,
  describeMerge,
  LARGEST_BATCH,
} from '../../domain/teams.ts';
import { call, saveFile } from '../api.ts';
import ErrorNote from '../components/ErrorNote.vue';
import FormField from '../components/FormField.vue';
import NumberField from '../components/NumberField.vue';
import SavedNote from '../components/SavedNote.vue';
import TermHint from '../components/TermHint.vue';
import { useAction } from '../composables/useAction.ts';
import { useAnnotator } from './useAnnotator.ts';

const { collection } = defineProps<{ collection: string }>();

const annotator = useAnnotator();
const { busy, error, run } = useAction();
const names = ref('');
const size = ref(BATCH_DEFAULTS.size);
const overlap = ref(BATCH_DEFAULTS.overlap);
const outcome = ref<{ message?: string; path?: string }>();
const annotators = computed(() =>
  names.value
    .split(/[,;،，]/)
    .map((name) => name.trim())
    .filter(Boolean),
);

async function act(work: () => Promise<typeof outcome.value>): Promise<void> {
  outcome.value = await run(work);
}

async function handOut() {
  const path = await window.epidesk.chooseFolder();
  if (!path) return undefined;
  const batch = await call('teams.handOut', {
    collection,
    annotators: annotators.value,
    size: size.value,
    overlap: overlap.value,
    path,
  });
  return { message: describeHandOut(batch), path };
}

async function merge() {
  const files = await window.epidesk.chooseFiles('batches');
  return files.length > 0 ? { message: describeMerge(await call('teams.merge', { files })) } : undefined;
}

async function sendBack() {
  const name = `${collection} labelled${annotator.value && ` by ${annotator.value}`}`;
  const path = await saveFile(name, BATCH_EXTENSION, (target) =>
    call('teams.sendBack', { collection, ...target }),
  );
  return path ? { path } : undefined;
}
</script>

<template>
  <div class="side-by-side">
    <section class="card stack" aria-label="Share out articles">
      <h2>Share out articles</h2>
      <p class="muted">
        Each person gets a small file of unlabelled articles, with the scheme. The
        <TermHint
          term="overlap"
          explanation="The share of each batch that everyone gets. Agreement is measured on those articles."
        />
        shows how well they agree.
      </p>
      <div class="row fields">
        <FormField label="Annotators" :width="190">
          <NInput
            v-model:value="names"
            placeholder="Names, with commas"
            :input-props="{ 'aria-label': 'Annotators', dir: 'auto' }"
          />
        </FormField>
        <NumberField v-model="size" label="Articles each" :max="LARGEST_BATCH" />
        <NumberField v-model="overlap" label="Overlap (%)" :min="0" :max="100" />
      </div>
      <div>
        <NButton type="primary" :disabled="busy || annotators.length === 0" @click="act(handOut)"
          >Save batches…</NButton
        >
      </div>
    </section>
    <section class="card stack" aria-label="Bring labels together">
      <h2>Bring labels together</h2>
      <p class="muted">
        Labelled a batch? Save this project’s labels, with their articles and topic names, and send the file
        back.
      </p>
      <div><NButton :disabled="busy" @click="act(sendBack)">Save labels to send back…</NButton></div>
      <p class="muted">Received files? Merge them in any order, as often as you like.</p>
      <div><NButton :disabled="busy" @click="act(merge)">Merge files…</NButton></div>
    </section>
  </div>
  <ErrorNote :message="error" />
  <NAlert v-if="outcome?.message" type="info" role="status">{{ outcome.message }}</NAlert>
  <SavedNote v-if="outcome?.path" :path="outcome.path" />
</template>

<style scoped>
.fields {
  flex-wrap: wrap;
}
</style>
