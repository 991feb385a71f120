<script setup lang="ts">
import { NCheckbox, NRadio, NRadioGroup } from 'naive-ui';
import type { DataElement, ExportFormat } from '../../../domain/forecast.ts';
import { RATE_BASE } from '../../../domain/place.ts';
import { formatNumber } from '../../../domain/words.ts';
import DataElementFields from './DataElementFields.vue';

defineProps<{
  ratesKnown: boolean;
  /** The one place that was previewed, if any. */
  placeName?: string;
}>();
const format = defineModel<ExportFormat>('format', { required: true });
const rates = defineModel<boolean>('rates', { required: true });
const onlyPlace = defineModel<boolean>('onlyPlace', { required: true });
const dataElements = defineModel<DataElement[]>('dataElements', { required: true });
</script>

<template>
  <p class="finding">What kind of file do you need?</p>
  <NRadioGroup
    v-model:value="format"
    name="format"
    class="card choices"
    role="radiogroup"
    aria-label="Format"
  >
    <NRadio value="excel">
      <strong>Excel workbook</strong>
      <p class="muted">
        For people to read: each place’s medians and intervals, and how the forecast was made.
      </p>
    </NRadio>
    <NRadio value="hubverse">
      <strong>Hubverse CSV</strong>
      <p class="muted">
        For forecast hubs and other software: 23 quantiles for each place and period, never as rates.
      </p>
    </NRadio>
    <NRadio value="report">
      <strong>Situation report</strong>
      <p class="muted">
        To print or send: the findings, charts and numbers, in one file that opens in any web browser.
      </p>
    </NRadio>
    <NRadio value="hub">
      <strong>Hubverse folder</strong>
      <p class="muted">
        A whole forecast hub: the forecast, the reported data and the files that describe them.
      </p>
    </NRadio>
    <NRadio value="dhis2">
      <strong>DHIS2 data values</strong>
      <p class="muted">
        To import into your health information system. Each place needs its DHIS2 id or code.
      </p>
    </NRadio>
    <NRadio value="hxl">
      <strong>HXL-tagged CSV</strong>
      <p class="muted">
        For humanitarian data tools: medians and intervals under a row of standard hashtags.
      </p>
    </NRadio>
    <NRadio value="geojson">
      <strong>GeoJSON map</strong>
      <p class="muted">For map software such as QGIS: each place’s outline with its medians and intervals.</p>
    </NRadio>
  </NRadioGroup>
  <DataElementFields v-if="format === 'dhis2'" v-model="dataElements" />
  <NCheckbox v-if="format === 'excel' && ratesKnown" v-model:checked="rates" @keydown.enter.stop>
    Give rates per {{ formatNumber(RATE_BASE) }} people
  </NCheckbox>
  <NCheckbox v-if="placeName" v-model:checked="onlyPlace" @keydown.enter.stop>
    Export only <bdi>{{ placeName }}</bdi>, not every place
  </NCheckbox>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
  gap: 16px;
}
</style>
