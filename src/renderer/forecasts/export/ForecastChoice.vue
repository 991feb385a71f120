<script setup lang="ts">
import { NRadio, NRadioGroup, NTag } from 'naive-ui';
import type { RunRecord } from '../../../domain/project.ts';
import type { ForecastRunSettings } from '../../../domain/views.ts';
import { describeSettings } from '../runs/words.ts';
import { useModels } from '../useModels.ts';
import { describeMoment } from '../../words.ts';

defineProps<{ runs: RunRecord<ForecastRunSettings>[] }>();
const runId = defineModel<number>({ required: true });

const { titleOf } = useModels();
</script>

<template>
  <NRadioGroup
    v-model:value="runId"
    name="forecast"
    class="card choices"
    role="radiogroup"
    aria-label="Forecast"
  >
    <NRadio v-for="run in runs" :key="run.id" :value="run.id">
      {{ describeSettings(run.settings, titleOf) }}
      <span class="muted">· made {{ describeMoment(run.createdAt) }}&ensp;</span>
      <NTag v-if="run.stale" size="small" type="warning">Out of date</NTag>
    </NRadio>
  </NRadioGroup>
</template>

<style scoped>
.choices {
  display: grid;
  gap: 12px;
}
</style>
