<script setup lang="ts">
import { NButton, NSpin, useMessage } from 'naive-ui';
import { computed } from 'vue';
import { formatNumber } from '../../domain/words.ts';
import { call, saveFile } from '../api.ts';
import ChoiceSelect from '../components/ChoiceSelect.vue';
import EmptyState from '../components/EmptyState.vue';
import ErrorNote from '../components/ErrorNote.vue';
import ScreenPage from '../components/ScreenPage.vue';
import { useAction } from '../composables/useAction.ts';
import DocumentsView from '../documents/DocumentsView.vue';
import { useProjectStore } from '../stores/project.ts';
import { useSeriesStore } from '../stores/series.ts';
import ImportsView from './ImportsView.vue';
import LevelCurves from './LevelCurves.vue';
import NoDataYet from './NoDataYet.vue';
import PlacesView from './PlacesView.vue';
import RepairsView from './RepairsView.vue';
import ReportsView from './ReportsView.vue';
import SignalSelect from './SignalSelect.vue';
import ValuesView from './ValuesView.vue';

const { view: asked = '' } = defineProps<{ view?: string }>();

const project = useProjectStore();
const series = useSeriesStore();
const message = useMessage();
const exporting = useAction();

const hasDocuments = computed(() => Boolean(project.summary?.collections.length));
const hasData = computed(() => hasDocuments.value || Boolean(project.summary?.places.length));
const onlyDocuments = computed(() => hasDocuments.value && !series.signal);
const view = computed(() => asked || (onlyDocuments.value ? 'documents' : ''));

const views = computed(() => [
  ...(onlyDocuments.value
    ? []
    : [
        { name: '', title: 'Curves' },
        { name: 'reports', title: 'Reports' },
        { name: 'repairs', title: 'Repairs', count: series.overview?.repairs.length },
        { name: 'values', title: 'Values' },
      ]),
  ...(hasDocuments.value ? [{ name: 'documents', title: 'Documents' }] : []),
  { name: 'places', title: 'Places' },
  { name: 'imports', title: 'Imports', count: project.summary?.imports.length },
]);

async function exportSeries(signal: string): Promise<void> {
  const path = await saveFile(`${signal} by ${series.step}`, 'csv', (target) =>
    call('series.export', { signal, step: series.step, ...target }),
  );
  if (path) message.success(`Saved as ${path}.`);
}
</script>

<template>
  <ScreenPage title="Data">
    <template v-if="hasData" #actions>
      <template v-if="series.signal && view !== 'documents'"
        ><SignalSelect />
        <ChoiceSelect
          v-if="series.steps.length > 1"
          label="Length of each period"
          size="medium"
          style="width: 140px"
          :model-value="series.step ?? null"
          :options="series.steps.map((step) => ({ label: `by ${step}`, value: step }))"
          @update:model-value="series.chosenStep = $event"
        />
        <NButton
          :loading="exporting.busy.value"
          @click="exporting.run(() => exportSeries(series.signal!.name))"
        >
          Export series…
        </NButton></template
      >
      <NButton type="primary" @click="$router.push('/data/import')">Import a file</NButton>
    </template>

    <NoDataYet v-if="!project.summary || !hasData" />
    <template v-else>
      <ErrorNote :message="exporting.error.value ?? series.error" />
      <nav class="views" aria-label="Views of the data">
        <RouterLink
          v-for="{ name, title, count } in views"
          :key="name"
          :to="`/data/${name}`"
          :aria-current="name === view ? 'page' : undefined"
        >
          {{ title }} <span v-if="count" class="count">{{ formatNumber(count) }}</span>
        </RouterLink>
      </nav>
      <p v-if="series.overview && ['', 'values'].includes(view)" class="finding">
        {{ series.overview.headline }}
      </p>
      <PlacesView
        v-if="view === 'places'"
        :places="project.summary.places"
        :signals="project.summary.signals"
      />
      <DocumentsView v-else-if="view === 'documents' && hasDocuments" />
      <ImportsView v-else-if="view === 'imports'" :imports="project.summary.imports" />
      <NoDataYet v-else-if="!series.signal" />
      <NSpin v-else-if="!series.overview" v-show="series.loading" aria-label="Loading" />
      <EmptyState
        v-else-if="series.overview.places.length === 0"
        title="Every place is left out"
        description="Bring a place back under Places to see its curve."
      />
      <ReportsView v-else-if="view === 'reports'" :overview="series.overview" />
      <RepairsView v-else-if="view === 'repairs'" :overview="series.overview" />
      <ValuesView v-else-if="view === 'values'" :signal="series.signal" />
      <LevelCurves v-else :overview="series.overview" />
    </template>
  </ScreenPage>
</template>

<style scoped>
.count {
  padding: 0 6px;
  border-radius: 8px;
  background: var(--border);
  color: var(--text);
  font-size: 12px;
}
</style>
