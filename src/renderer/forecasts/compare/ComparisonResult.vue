<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import type { BacktestView } from '../../../domain/views.ts';
import { call, saveFile } from '../../api.ts';
import ErrorNote from '../../components/ErrorNote.vue';
import { useAction } from '../../composables/useAction.ts';
import RunDetails from '../runs/RunDetails.vue';
import SavedNote from '../../components/SavedNote.vue';
import CovariateCheck from './CovariateCheck.vue';
import { useModels } from '../useModels.ts';
import CalibrationChart from './CalibrationChart.vue';
import PastForecasts from './PastForecasts.vue';
import { scoreTable } from './scores.ts';
import ScoreTable from './ScoreTable.vue';

const { view } = defineProps<{ view: BacktestView }>();

const router = useRouter();
const { busy, error, run } = useAction();
const savedPath = ref<string | null>(null);
const folder = ref<string | null>(null);
const folderTaken = computed(() => error.value?.includes('already exists'));

const { models } = useModels();
/** A model made elsewhere cannot be run here. */
const bestOwn = computed(() =>
  view.comparison.overall.find(({ model }) => models.value.some(({ name }) => name === model)),
);

async function forecastWith(model: string): Promise<void> {
  const { signal, step, horizons, seed, covariates, neighbours } = view.run.settings;
  await call('forecast.run', { signal, step, horizons, seed, covariates, neighbours, model });
  if (router.currentRoute.value.path === '/forecasts/compare') await router.push('/forecasts');
}

async function saveScores(): Promise<void> {
  const name = `Model comparison of ${view.run.settings.signal}`;
  savedPath.value = await saveFile(name, 'csv', (target) =>
    call('table.save', { ...scoreTable(view.comparison), ...target }),
  );
}

/** No dialog asks about the files inside a folder, so replacing them takes a second, explicit press. */
async function saveForecasts(replace = false): Promise<void> {
  if (!replace) folder.value = await window.epidesk.chooseFolder();
  if (folder.value === null) return;
  await call('backtest.export', { runId: view.run.id, path: folder.value, replace });
  savedPath.value = folder.value;
}
</script>

<template>
  <div>
    <p class="finding" role="status">{{ view.comparison.verdict }}</p>
    <RunDetails :run="view.run" />
  </div>
  <div class="row">
    <template v-if="view.comparison.bestModel !== null">
      <NButton
        v-if="bestOwn"
        type="primary"
        ghost
        :disabled="busy"
        @click="run(() => forecastWith(bestOwn!.model))"
      >
        Forecast with
        {{ bestOwn.model === view.comparison.bestModel ? 'the best model' : `“${bestOwn.title}”` }}
      </NButton>
      <NButton :disabled="busy" @click="run(saveScores)">Save the scores (CSV)…</NButton>
    </template>
    <NButton :disabled="busy" @click="run(saveForecasts)">Save past forecasts (hubverse)…</NButton>
  </div>
  <NAlert v-if="folderTaken" type="warning">
    <div class="row">
      That folder already holds different forecasts for these dates. Nothing was saved.
      <NButton size="small" class="push" @click="run(() => saveForecasts(true))">Replace them</NButton>
    </div>
  </NAlert>
  <ErrorNote v-else :message="error" />
  <SavedNote v-if="savedPath && !error" :path="savedPath" />
  <template v-if="view.comparison.bestModel !== null">
    <CovariateCheck v-if="view.comparison.covariates?.length" :checks="view.comparison.covariates" />
    <ScoreTable :comparison="view.comparison" :step="view.run.settings.step" />
    <PastForecasts :view="view" />
    <CalibrationChart :calibration="view.comparison.calibration" />
  </template>
</template>
