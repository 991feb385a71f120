<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref, shallowRef, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { ImportInspection, ImportKind } from '../../domain/ingest.ts';
import { listed } from '../../domain/words.ts';
import WizardFrame from '../components/WizardFrame.vue';
import { useAction } from '../composables/useAction.ts';
import { fileName } from '../file-name.ts';
import { useCommandStore } from '../stores/commands.ts';
import { withAnswer } from './choices.ts';
import ColumnsStep from './ColumnsStep.vue';
import DoneStep from './DoneStep.vue';
import FilesStep from './FilesStep.vue';
import { KIND_WORDS } from './kinds.ts';
import PlacesStep from './PlacesStep.vue';
import ProblemsStep from './ProblemsStep.vue';
import QuestionList from './QuestionList.vue';
import UpdateStep from './UpdateStep.vue';
import { useIngest } from './useIngest.ts';

const STEPS = ['files', 'columns', 'places', 'problems', 'done'] as const;

const router = useRouter();
const commands = useCommandStore();
const {
  files,
  kind,
  answers,
  inspection,
  reading,
  error,
  add,
  reload,
  commit,
  isUpdate,
  adoptChoices,
  saveRejected,
} = useIngest();
const importing = useAction();
const imported = shallowRef<ImportInspection>();
const importedKind = ref<ImportKind>('counts');
const NEXT_SCREENS: Partial<Record<ImportKind, { path: string; label: string }>> = {
  documents: { path: '/topics', label: 'Go to Topics' },
  interventions: { path: '/interventions', label: 'Go to Interventions' },
};
const nextScreen = computed(
  () => NEXT_SCREENS[importedKind.value] ?? { path: '/data', label: 'See the data' },
);

const step = ref<(typeof STEPS)[number]>('files');

/** The steps of the files in hand. They stay as they are on the last step, when other files take their turn. */
const steps = computed<{ key: typeof step.value; title: string }[]>((before) => {
  if (before && (step.value === 'done' || importing.busy.value)) return before;
  const titles = {
    files: 'Choose files',
    columns: KIND_WORDS[kind.value ?? 'counts'].step,
    places: 'Match places',
    problems: isUpdate.value ? 'See what is new' : 'Review problems',
    done: 'Done',
  };
  // Grids, and events placed by coordinates, have no names to match.
  const reading = inspection.value;
  const nameless = kind.value === 'grid' || (reading?.places.length === 0 && reading.summary !== '');
  const skipped = isUpdate.value ? ['columns', 'places'] : nameless ? ['places'] : [];
  return STEPS.filter((key) => key === step.value || !skipped.includes(key)).map((key) => ({
    key,
    title: titles[key],
  }));
});
const position = computed({
  get: () => steps.value.findIndex(({ key }) => key === step.value),
  set: (index) => (step.value = steps.value[index].key),
});

/** An answer can raise a question of an earlier step, which is then asked here. */
const questions = computed(
  () =>
    inspection.value?.questions.filter(
      (question) => STEPS.indexOf(question.step) <= STEPS.indexOf(step.value),
    ) ?? [],
);

const canNext = computed(() => {
  if (step.value === 'done') return true;
  return inspection.value !== undefined && error.value === null && questions.value.length === 0;
});

const nextLabel = computed(() => {
  if (step.value === 'problems') return 'Import';
  if (step.value !== 'done') return 'Next';
  const waiting = files.value.map((file) => fileName(file.path));
  if (waiting.length > 0) return `Go on with ${listed(waiting, 2)}`;
  return nextScreen.value.label;
});

const status = computed(() => {
  if (step.value === 'done') return '';
  if (reading.value) return 'Reading…';
  if (files.value.length === 0) return 'Choose a file to go on.';
  return questions.value.length > 0 ? 'Answer the question above to go on.' : '';
});

/** The user may correct the file in another program while the wizard waits. */
const canReadAgain = computed(() => {
  if (reading.value || step.value === 'done') return false;
  return (
    error.value !== null ||
    questions.value.length > 0 ||
    (step.value === 'problems' && Boolean(inspection.value?.rows.rejected))
  );
});

async function next(): Promise<void> {
  if (step.value === 'problems') {
    await importing.run(async () => {
      importedKind.value = kind.value!;
      imported.value = await commit();
      if (imported.value) step.value = 'done';
    });
  } else if (step.value !== 'done') position.value++;
  else if (files.value.length > 0) position.value = 0;
  else await router.push(nextScreen.value.path);
}

function reviewChoices(): void {
  adoptChoices();
  step.value = 'columns';
}

async function saveRejectedRows(): Promise<void> {
  const path = await importing.run(saveRejected);
  if (path) commands.confirmation = `The rejected rows were saved, with their reasons, as ${path}.`;
}

// A newer issue of a known file needs no questions. Among mixed files, the user first sees what each is taken for.
watch(isUpdate, (update) => {
  if (update && step.value === 'files' && files.value.every((file) => file.kind === kind.value))
    step.value = 'problems';
});
watch([position, answers], () => (importing.error.value = null));
watch(
  () => commands.filesToImport,
  (paths) => {
    if (paths.length === 0) return;
    commands.filesToImport = [];
    position.value = 0;
    void add(paths);
  },
  { immediate: true },
);
</script>

<template>
  <WizardFrame
    title="Import data"
    :steps="steps.map(({ title }) => title)"
    :step="position"
    :busy="reading || importing.busy.value"
    :error="step === 'done' ? null : (error ?? importing.error.value)"
    :can-next
    :next-label
    :finished="step === 'done'"
    @back="position--"
    @next="next"
    @cancel="router.push('/data')"
  >
    <FilesStep
      v-if="step === 'files'"
      v-model="files"
      @choose="commands.chooseImport"
      @choose-folder="commands.chooseImportFolder"
      @paste="commands.importPasted"
    />
    <DoneStep
      v-else-if="step === 'done' && imported"
      :imported
      :kind="importedKind"
      :waiting="files.length > 0"
      @choose="commands.chooseImport"
    />
    <template v-else-if="inspection && kind">
      <QuestionList :questions @answer="answers = withAnswer(answers, $event)" />
      <UpdateStep v-if="isUpdate" v-model="answers" :inspection :kind @review="reviewChoices" />
      <ColumnsStep v-if="step === 'columns'" v-model="answers" :inspection :kind />
      <PlacesStep
        v-else-if="step === 'places'"
        v-model="answers"
        :inspection
        :documents="kind === 'documents' || kind === 'interventions'"
      />
      <ProblemsStep v-else :inspection @save-rejected="saveRejectedRows" />
    </template>
    <template #status>
      {{ status }}
      <NButton v-if="canReadAgain" quaternary @click="reload"> Read the file again </NButton>
    </template>
  </WizardFrame>
</template>
