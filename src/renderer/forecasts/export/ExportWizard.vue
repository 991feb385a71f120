<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { useRouter } from 'vue-router';
import { formatDay } from '../../../domain/day.ts';
import type { DataElement, ExportFormat } from '../../../domain/forecast.ts';
import type { ForecastView } from '../../../domain/views.ts';
import { call } from '../../api.ts';
import ScreenPage from '../../components/ScreenPage.vue';
import WizardFrame from '../../components/WizardFrame.vue';
import { useAction } from '../../composables/useAction.ts';
import { useProjectStore } from '../../stores/project.ts';
import { fansOf } from '../fans/fan.ts';
import ForecastFans from '../fans/ForecastFans.vue';
import ForecastFinding from '../ForecastFinding.vue';
import ForecastNotes from '../ForecastNotes.vue';
import NoDataYet from '../../data/NoDataYet.vue';
import StaleNote from '../../components/StaleNote.vue';
import { useForecast } from '../runs/useForecast.ts';
import SavedNote from '../../components/SavedNote.vue';
import ForecastForm from '../settings/ForecastForm.vue';
import { keepDataElements, recallDataElements } from './data-elements.ts';
import ForecastChoice from './ForecastChoice.vue';
import FormatChoice from './FormatChoice.vue';

const STEPS = ['Forecast', 'Preview', 'Format', 'Done'];
const [FORECAST, PREVIEW, FORMAT, DONE] = STEPS.keys();

const project = useProjectStore();
const router = useRouter();
const { runs, current, view, busy, error, choose, make, refresh } = useForecast();
const saving = useAction();
const form = useTemplateRef('form');

const step = ref(FORECAST);
const format = ref<ExportFormat>('excel');
const rates = ref(false);
const placeId = ref<number | null>(null);
const onlyPlace = ref(false);
const savedPath = ref('');
const dataElements = ref<DataElement[]>([]);
const hubFolder = ref<string | null>(null);

/** Nothing is saved while the preview is still that of another forecast. */
const shown = computed(() => (view.value?.run.id === current.value?.id ? view.value : undefined));
const place = computed(() => shown.value?.observed.places.find(({ id }) => id === placeId.value));
const ratesKnown = computed(() => shown.value !== undefined && fansOf(shown.value, true).length > 0);

const folderTaken = computed(() => format.value === 'hub' && saving.error.value?.includes('already exists'));

watch(
  () => shown.value?.run.settings.signal,
  (signal) => {
    if (signal && project.summary) dataElements.value = recallDataElements(project.summary.path, signal);
  },
  { immediate: true },
);
watch(format, () => (saving.error.value = null));

function choosePath({ run: { settings } }: ForecastView): Promise<string | null> {
  if (format.value === 'hub') return window.epidesk.chooseFolder();
  const origin = formatDay(settings.origin);
  const name = `Forecast of ${settings.signal} ${origin}`;
  const files = {
    excel: { name, extension: 'xlsx' },
    dhis2: { name: `${name} for DHIS2`, extension: 'json' },
    hxl: { name: `${name} HXL`, extension: 'csv' },
    geojson: { name, extension: 'geojson' },
    hubverse: { name: `${origin}-epidesk-${settings.model}`, extension: 'csv' },
    report: { name: `Situation report on ${settings.signal} ${origin}`, extension: 'html' },
  };
  return window.epidesk.chooseSavePath(files[format.value]);
}

/** No dialog asks about the files inside a folder, so replacing a hub takes a second, explicit press. */
async function save(forecast: ForecastView, replaceHub = false): Promise<void> {
  const request = {
    runId: forecast.run.id,
    format: format.value,
    rates: format.value === 'excel' && rates.value && ratesKnown.value,
    placeIds: onlyPlace.value && place.value ? [place.value.id] : undefined,
    dataElements: format.value === 'dhis2' ? dataElements.value.map((element) => ({ ...element })) : [],
  };
  if (format.value === 'dhis2') {
    keepDataElements(project.summary!.path, forecast.run.settings.signal, request.dataElements);
    // Missing ids and periods are refused before the user has to name a file.
    await call('forecast.export', request);
  }
  const path = replaceHub ? hubFolder.value : await choosePath(forecast);
  if (path === null) return;
  if (format.value === 'hub') hubFolder.value = path;
  await call('forecast.export', { ...request, path, replace: format.value !== 'hub' || replaceHub });
  savedPath.value = path;
  step.value = DONE;
}

async function next(): Promise<unknown> {
  const forecast = shown.value;
  if (step.value === DONE) return router.push('/forecasts');
  if (step.value === FORMAT) return forecast && saving.run(() => save(forecast));
  if (form.value && !(await make(form.value.settings))) return;
  step.value++;
}
</script>

<template>
  <ScreenPage v-if="!project.summary?.signals.length" title="Export a forecast"><NoDataYet /></ScreenPage>
  <WizardFrame
    v-else
    title="Export a forecast"
    :steps="STEPS"
    :step="step"
    :busy="busy || saving.busy.value"
    :error="error ?? (step === FORMAT && !folderTaken ? saving.error.value : null)"
    :can-next="step === FORECAST || shown !== undefined"
    :next-label="step === DONE ? 'Finish' : 'Next'"
    :finished="step === DONE"
    @next="next"
    @back="step--"
    @cancel="router.push('/forecasts')"
  >
    <StaleNote v-if="current?.stale && step < DONE" subject="forecast" :busy="busy" @refresh="refresh" />
    <template v-if="step === FORECAST && current">
      <p class="finding">Which forecast do you want to export?</p>
      <ForecastChoice :runs="runs" :model-value="current.id" @update:model-value="choose" />
    </template>
    <template v-else-if="step === FORECAST">
      <p class="finding">This project has no forecast yet. Press Next to make one with these settings.</p>
      <ForecastForm ref="form" />
    </template>
    <template v-else-if="step === PREVIEW && shown">
      <ForecastFinding :view="shown" />
      <ForecastFans v-model:rates="rates" v-model:place-id="placeId" :view="shown" />
      <ForecastNotes :notes="shown.forecast.notes" />
    </template>
    <FormatChoice
      v-else-if="step === FORMAT"
      v-model:format="format"
      v-model:rates="rates"
      v-model:only-place="onlyPlace"
      v-model:data-elements="dataElements"
      :rates-known="ratesKnown"
      :place-name="place?.name"
    />
    <template v-else-if="step === DONE">
      <p class="finding">The forecast is exported.</p>
      <SavedNote :path="savedPath" />
      <div><NButton @click="step = FORMAT">Save in another format</NButton></div>
    </template>
    <NAlert v-if="step === FORMAT && folderTaken && shown" type="warning">
      <div class="row">
        That folder already holds a different hub. Nothing was saved.
        <NButton size="small" class="push" @click="saving.run(() => save(shown!, true))">Replace it</NButton>
      </div>
    </NAlert>
    <template v-if="step === FORMAT" #status>
      {{
        format === 'hub'
          ? 'Next asks for a folder. Make a new one for the hub.'
          : 'Next asks where to save the file.'
      }}
    </template>
  </WizardFrame>
</template>
