<script setup lang="ts">
import { NButton, NTag } from 'naive-ui';
import { ref } from 'vue';
import type { RunRecord } from '../../../domain/project.ts';
import { call } from '../../api.ts';
import ErrorNote from '../../components/ErrorNote.vue';
import { useAction } from '../../composables/useAction.ts';
import PageButtons from '../../components/PageButtons.vue';
import { useModels } from '../useModels.ts';
import { usePages } from '../../composables/usePages.ts';
import { describeMoment } from '../../words.ts';
import { describeSettings, type RunSettings } from './words.ts';

const { runs, shownId = undefined } = defineProps<{
  title: string;
  runs: RunRecord<RunSettings>[];
  shownId?: number;
}>();
const emit = defineEmits<{ open: [runId: number] }>();

const { titleOf } = useModels();
const pages = usePages(() => runs, 5);
const removal = useAction();
/** The run whose Remove has been pressed once; a second press removes it. */
const doomedId = ref<number>();

async function remove(runId: number): Promise<void> {
  const confirmed = doomedId.value === runId;
  doomedId.value = confirmed ? undefined : runId;
  if (confirmed) await removal.run(() => call('runs.remove', { runId }));
}
</script>

<template>
  <section v-if="runs.length > 0" class="card stack" :aria-label="title">
    <h2>{{ title }}</h2>
    <ErrorNote :message="removal.error.value" />
    <div v-for="run in pages.shown" :key="run.id" class="run">
      <span>
        {{ describeSettings(run.settings, titleOf) }}
        <span class="muted">· made {{ describeMoment(run.createdAt) }}</span>
      </span>
      <NTag v-if="run.stale" size="small" type="warning">Out of date</NTag>
      <NButton size="small" class="open" :disabled="run.id === shownId" @click="emit('open', run.id)">
        {{ run.id === shownId ? 'Shown' : 'Open' }}
      </NButton>
      <NButton
        size="small"
        quaternary
        :type="run.id === doomedId ? 'error' : 'default'"
        @click="$event.detail < 2 && remove(run.id)"
        @blur="doomedId = undefined"
        >{{ run.id === doomedId ? 'Yes, remove it' : 'Remove' }}</NButton
      >
    </div>
    <PageButtons :pages="pages" />
  </section>
</template>

<style scoped>
.run {
  display: flex;
  align-items: center;
  gap: 8px;
}

.run > :first-child {
  flex: 1;
}

.open {
  width: 68px;
}
</style>
