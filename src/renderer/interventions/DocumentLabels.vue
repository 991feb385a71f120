<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { counted } from '../../domain/words.ts';
import { call, saveFile } from '../api.ts';
import EmptyState from '../components/EmptyState.vue';
import ErrorNote from '../components/ErrorNote.vue';
import SavedNote from '../components/SavedNote.vue';
import { useAction } from '../composables/useAction.ts';
import ExplainedArticles from './ExplainedArticles.vue';
import HeatMap from './HeatMap.vue';
import SourceFields from './SourceFields.vue';
import { useInterventionStore } from './store.ts';

const store = useInterventionStore();
const shown = computed(() => {
  const { on, train } = store.sources;
  return store.classified?.on === on && store.classified?.train === train ? store.classified : undefined;
});

const { error, run } = useAction();
const saved = ref<string | null>(null);

async function save(on: string): Promise<void> {
  saved.value = await saveFile(`Labels of ${on}`, 'csv', (target) =>
    call('classify.export', { on, ...target }),
  );
}
</script>

<template>
  <EmptyState
    v-if="!store.train"
    title="No labelled documents yet"
    description="Label some articles, or import a file of labelled ones. EpiDesk then labels the rest, and shows why."
  >
    <NButton type="primary" @click="$router.push('/labelling')">Label articles</NButton>
    <NButton @click="$router.push('/data/import')">Import a file</NButton>
  </EmptyState>
  <template v-else>
    <ErrorNote :message="store.classifyError ?? error" />
    <SavedNote v-if="saved" :path="saved" />
    <p v-if="shown" class="finding">
      {{ counted(shown.result.documents, 'document') }} now have a chance for each of
      {{ counted(shown.result.labels.length, 'label') }}, learnt from
      {{ counted(shown.result.trainedOn, 'labelled document') }}. {{ shown.result.notes.join(' ') }}
    </p>
    <p v-else class="finding">
      EpiDesk learns from the labelled documents, and gives every document a chance for each label. These are
      kept apart from people’s decisions.
    </p>
    <div class="row" style="align-items: end">
      <SourceFields />
      <NButton :type="shown ? 'default' : 'primary'" :loading="store.classifying" @click="store.classify">
        {{ shown ? 'Classify again' : 'Classify' }}
      </NButton>
      <NButton v-if="shown" class="push" @click="run(() => save(shown!.on))">Export as CSV…</NButton>
    </div>
    <template v-if="shown && !store.classifying">
      <HeatMap v-if="shown.heatMap" :heat-map="shown.heatMap" :train="shown.train" />
      <ExplainedArticles :train="shown.train" :collection="shown.on" />
    </template>
  </template>
</template>
