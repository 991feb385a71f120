<script setup lang="ts">
import { NButton } from 'naive-ui';
import { ref, useTemplateRef, watch } from 'vue';
import { call, saveFile } from '../api.ts';
import EmptyState from '../components/EmptyState.vue';
import ErrorNote from '../components/ErrorNote.vue';
import RunStamp from '../components/RunStamp.vue';
import SavedNote from '../components/SavedNote.vue';
import ScreenPage from '../components/ScreenPage.vue';
import { useAction } from '../composables/useAction.ts';
import { useLinkedPlace } from '../composables/useLinkedPlace.ts';
import NoDataYet from '../data/NoDataYet.vue';
import StaleNote from '../components/StaleNote.vue';
import IndexChart from './IndexChart.vue';
import IndexForm from './IndexForm.vue';
import IndexParts from './IndexParts.vue';
import PlaceRanking from './PlaceRanking.vue';
import SpreadPath from './SpreadPath.vue';
import { useIndex } from './useIndex.ts';
import { describeSettings } from './words.ts';

const EXTENSIONS = { csv: 'csv', excel: 'xlsx' } as const;

const { hasData, current, settings, view, busy, error, compute, refresh, reset } = useIndex();
const showSettings = ref(false);

const chart = useTemplateRef('chart');
const placeId = ref(useLinkedPlace());

function showPlace(id: number): void {
  placeId.value = id;
  chart.value?.$el.scrollIntoView({ block: 'center' });
  chart.value?.$el.focus();
}

const saving = useAction();
const savedPath = ref<string | null>();
watch(view, () => (savedPath.value = undefined));

async function save(runId: number, format: keyof typeof EXTENSIONS): Promise<void> {
  savedPath.value = await saving.run(() =>
    saveFile('Synthetic Index', EXTENSIONS[format], (target) =>
      call('index.export', { runId, format, ...target }),
    ),
  );
}
</script>

<template>
  <ScreenPage title="Index">
    <template v-if="hasData" #actions>
      <template v-if="current">
        <NButton @click="save(current.id, 'csv')">Export CSV</NButton>
        <NButton @click="save(current.id, 'excel')">Export Excel</NButton>
      </template>
      <NButton :aria-expanded="showSettings" @click="showSettings = !showSettings">
        Settings {{ showSettings ? '▴' : '▾' }}
      </NButton>
      <NButton v-if="current" type="primary" :loading="busy" @click="compute">Compute the index</NButton>
    </template>

    <NoDataYet v-if="!hasData" />
    <template v-else>
      <IndexForm v-if="showSettings && settings" v-model="settings" @reset="reset" />
      <ErrorNote :message="error ?? saving.error.value" />
      <SavedNote v-if="savedPath" :path="savedPath" />
      <EmptyState
        v-if="!current"
        title="No index yet"
        description="The Synthetic Index joins your signals, such as cases and deaths, into one number for how bad the outbreak is, in the whole area and in each place. The usual settings suit most data."
      >
        <NButton type="primary" size="large" :loading="busy" @click="compute">Compute the index</NButton>
      </EmptyState>
      <template v-else-if="view">
        <StaleNote v-if="current.stale" subject="index" :busy="busy" @refresh="refresh" />
        <div>
          <p class="finding" role="status">{{ view.headline }} {{ view.spreadFinding }}</p>
          <RunStamp :run="view.run" :subject="describeSettings(view.run.settings)" />
        </div>
        <IndexChart ref="chart" v-model="placeId" tabindex="-1" :run-id="view.run.id" :result="view.result" />
        <PlaceRanking v-if="view.ranking.length > 0" :view="view" @pick="showPlace" />
        <SpreadPath :view="view" />
        <IndexParts :result="view.result" />
      </template>
    </template>
  </ScreenPage>
</template>
