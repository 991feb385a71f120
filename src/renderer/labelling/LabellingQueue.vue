<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui';
import { computed, ref, shallowRef, watch } from 'vue';
import { describeDecision, type QueuedArticle } from '../../domain/labelling.ts';
import type { LabelDecision } from '../../domain/labels.ts';
import { counted, formatNumber } from '../../domain/words.ts';
import { call, saveFile } from '../api.ts';
import EmptyState from '../components/EmptyState.vue';
import ErrorNote from '../components/ErrorNote.vue';
import SavedNote from '../components/SavedNote.vue';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useCollectionStore } from '../stores/collection.ts';
import ArticleLabeller from './ArticleLabeller.vue';
import DecisionHistory from './DecisionHistory.vue';
import { useKeys } from './useKeys.ts';

const props = defineProps<{ collection: string; annotator: string }>();
const collections = useCollectionStore();

const BLIND_KEY = 'blind-coding';

const { busy, error, run } = useAction();
const queued = shallowRef<QueuedArticle>();
/** An earlier decision that is open again, ahead of the queue. */
const revised = shallowRef<LabelDecision>();
const documentId = computed(() => (revised.value ?? queued.value)?.documentId);
const showsHistory = ref(false);
const latest = ref('');
const exported = ref<string | null>(null);
const blind = ref(localStorage.getItem(BLIND_KEY) === 'true');
watch(blind, (value) => localStorage.setItem(BLIND_KEY, String(value)));
const { data: counts, reload: recount } = useQuery(() => call('labelling.history', props));

async function advance(): Promise<void> {
  [queued.value] = await call('labelling.next', props);
  revised.value = undefined;
}

function revise(decision: LabelDecision): void {
  revised.value = decision;
  showsHistory.value = false;
}

const decide = (decision: Pick<LabelDecision, 'labels' | 'note'> & { outcome: 'labelled' | 'skipped' }) =>
  run(async () => {
    await call('labelling.decide', { ...props, ...decision, documentId: documentId.value! });
    latest.value = `Saved: ${describeDecision(decision)}`;
    await advance();
    recount();
  });

const undo = () =>
  run(async () => {
    const decision = await call('labelling.undo', props);
    latest.value = `Undone: ${describeDecision(decision)}`;
    revise(decision);
    recount();
  });

const exportDecisions = () =>
  run(async () => {
    const { collection } = props;
    exported.value = await saveFile(`Decisions on ${collection}`, 'csv', (target) =>
      call('labelling.export', { collection, ...target }),
    );
  });

const commands: Record<string, () => unknown> = {
  U: undo,
  'CTRL+Z': undo,
  H: () => (showsHistory.value = !showsHistory.value),
  B: () => (blind.value = !blind.value),
  ESCAPE: () => (showsHistory.value ? (showsHistory.value = false) : run(advance)),
};
useKeys((code) => commands[code]);
void run(advance);
</script>

<template>
  <div class="bar" @mousedown.prevent>
    <p class="one-line" role="status">
      <template v-if="counts"
        >You have labelled {{ formatNumber(counts.labelled) }} and skipped {{ formatNumber(counts.skipped) }},
        of {{ counted(collections.current?.documents ?? 0, 'article') }}.</template
      >
      <bdi class="muted">&nbsp;{{ latest }}</bdi>
    </p>
    <NCheckbox v-model:checked="blind">Hide suggestions (B)</NCheckbox>
    <NButton size="small" @click="undo">Undo (U)</NButton>
    <NButton size="small" @click="commands.H">{{ showsHistory ? 'Articles' : 'History' }} (H)</NButton>
    <NButton size="small" @click="exportDecisions">Export…</NButton>
  </div>
  <ErrorNote :message="error" />
  <SavedNote v-if="exported" :path="exported" />
  <DecisionHistory v-if="showsHistory" :collection :annotator @open="revise" />
  <ArticleLabeller
    v-else-if="documentId"
    :collection
    :document-id
    :initial="revised"
    :suggestions="blind || revised ? [] : queued?.suggestions"
    @decide="decide"
  />
  <p v-else-if="busy" class="muted">Choosing the most useful articles…</p>
  <EmptyState
    v-else-if="!error"
    title="No articles are left to label"
    description="Skipped articles wait in your history. If these came as a batch, send your work back from the Team tab."
  >
    <NButton @click="commands.H">Open history</NButton>
  </EmptyState>
</template>

<style scoped>
.bar {
  display: flex;
  align-items: center;
  gap: 8px;
  white-space: nowrap;
}
p {
  flex: 1;
}
</style>
