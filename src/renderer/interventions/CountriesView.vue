<script setup lang="ts">
import { NButton, NDropdown, NSpin } from 'naive-ui';
import { ref } from 'vue';
import { call, saveFile } from '../api.ts';
import EmptyState from '../components/EmptyState.vue';
import ErrorNote from '../components/ErrorNote.vue';
import SavedNote from '../components/SavedNote.vue';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import StaleNote from '../components/StaleNote.vue';
import { useProjectStore } from '../stores/project.ts';
import SourceFields from './SourceFields.vue';
import TimelineView from './TimelineView.vue';
import { useInterventionStore } from './store.ts';

const FORMATS = [
  { key: 'xlsx', label: 'Excel workbook' },
  { key: 'csv', label: 'CSV' },
];

const project = useProjectStore();
const store = useInterventionStore();
const { busy, error, run } = useAction();
const saved = ref<string | null>(null);
const {
  data: timeline,
  error: viewError,
  loading,
  reload,
} = useQuery(() => (project.summary ? call('interventions.view', {}) : undefined));

const estimate = () => run(() => call('interventions.run', store.sources).then(reload));

async function save(extension: string): Promise<void> {
  saved.value = await saveFile('Interventions', extension, (target) => call('interventions.export', target));
}
</script>

<template>
  <ErrorNote :message="error ?? viewError" />
  <SavedNote v-if="saved" :path="saved" />
  <template v-if="timeline">
    <StaleNote v-if="timeline.stale" subject="timeline" :busy @refresh="estimate" />
    <TimelineView :key="timeline.runId" :timeline>
      <SourceFields />
      <NButton class="push" :loading="busy" @click="estimate">Estimate again</NButton>
      <NDropdown trigger="click" :options="FORMATS" @select="(key) => run(() => save(key))">
        <NButton aria-haspopup="menu" :disabled="busy">Export ▾</NButton>
      </NDropdown>
    </TimelineView>
  </template>
  <NSpin v-else-if="loading && !busy" aria-label="Loading" />
  <EmptyState
    v-else
    title="Where and when did measures change?"
    description="EpiDesk reads each place’s news, week by week, and estimates the chance that each kind of measure changed. It learns the topics first if there are none, which can take some minutes."
  >
    <div class="row" style="align-items: end">
      <SourceFields />
      <NButton type="primary" :loading="busy" @click="estimate">Estimate changes</NButton>
    </div>
  </EmptyState>
</template>
