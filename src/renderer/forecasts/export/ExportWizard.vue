<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref, useTemplateRef } from 'vue';
import { useRouter } from 'vue-router';
import { formatDay } from '../../../domain/day.ts';
import type { ExportFormat } from '../../../domain/forecast.ts';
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
import StaleNote from '../runs/StaleNote.vue';
import { useForecast } from '../runs/useForecast.ts';
import SavedNote from '../../components/SavedNote.vue';
import ForecastForm from '../settings/ForecastForm.vue';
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

/** Nothing is saved while the preview is still that of another forecast. */
const shown = computed(() => (view.value?.run.id === current.value?.id ? view.value : undefined));
const place = computed(() => shown.value?.observed.places.find(({ id }) => id === placeId.value));
const ratesKnown = computed(() => shown.value !== undefined && fansOf(shown.value, true).length > 0);

async function save({ run: { id: runId, settings } }: ForecastView): Promise<void> {
  const origin = formatDay(settings.origin);
  const files = {
    excel: { name: `Forecast of ${settings.signal} ${origin}`, extension: 'xlsx' },
    hubverse: { name: `${origin}-epidesk-${settings.model}`, extension: 'csv' },
    report: { name: `Situation report on ${settings.signal} ${origin}`, extension: 'html' },
  };
  const path = await window.epidesk.chooseSavePath(files[format.value]);
  if (path === null) return;
  await call('forecast.export', {
    runId,
    path,
    replace: true,
    format: format.value,
    rates: format.value === 'excel' && rates.value && ratesKnown.value,
    placeIds: onlyPlace.value && place.value ? [place.value.id] : undefined,
  });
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
    :error="error ?? (step === FORMAT ? saving.error.value : null)"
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
      :rates-known="ratesKnown"
      :place-name="place?.name"
    />
    <template v-else-if="step === DONE">
      <p class="finding">The forecast is exported.</p>
      <SavedNote :path="savedPath" />
      <div><NButton @click="step = FORMAT">Save in another format</NButton></div>
    </template>
    <template v-if="step === FORMAT" #status>Next asks where to save the file.</template>
  </WizardFrame>
</template>
