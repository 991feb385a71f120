<script setup lang="ts">
import { NButton, NCheckbox, NCheckboxGroup, NInput } from 'naive-ui';
import { ref } from 'vue';
import { describeDay } from '../../../domain/day.ts';
import type { ImportedModel } from '../../../domain/record.ts';
import type { Step } from '../../../domain/step.ts';
import { counted } from '../../../domain/words.ts';
import { call } from '../../api.ts';
import ErrorNote from '../../components/ErrorNote.vue';
import { useAction } from '../../composables/useAction.ts';

const { signal, step } = defineProps<{ signal: string; step: Step; models: ImportedModel[] }>();
const chosen = defineModel<string[]>({ required: true });
const emit = defineEmits<{ imported: [] }>();

const { busy, error, run } = useAction();
const files = ref<string[]>([]);
const target = ref('');
const said = ref<string[]>([]);

async function read(): Promise<void> {
  said.value = [];
  const outcome = await call('forecast.import', {
    files: [...files.value],
    signal,
    target: target.value.trim() || undefined,
  });
  said.value = [outcome.summary, ...outcome.notes];
  if (outcome.step !== step) said.value.push(`To compare them, go back and forecast by ${outcome.step}.`);
  chosen.value = [...new Set([...chosen.value, ...outcome.models])];
  emit('imported');
}

async function choose(purpose: 'data' | 'dataFolder'): Promise<void> {
  files.value = await window.epidesk.chooseFiles(purpose);
  target.value = '';
  if (files.value.length > 0) await read();
}
</script>

<template>
  <section class="card stack" aria-label="Forecasts made elsewhere" @keydown.enter.stop>
    <div class="row">
      <strong>Forecasts made elsewhere</strong>
      <span class="muted">Hubverse CSV files are scored alongside, on the same places and dates.</span>
      <NButton class="push" :disabled="busy" @click="run(() => choose('data'))">Import files…</NButton>
      <NButton :disabled="busy" @click="run(() => choose('dataFolder'))">Import a folder…</NButton>
    </div>
    <ErrorNote :message="error" />
    <div v-if="error?.includes('--target')" class="row">
      <NInput
        v-model:value="target"
        placeholder="Target, as named above"
        style="width: 300px"
        :input-props="{ 'aria-label': 'Target' }"
      />
      <NButton :disabled="busy" @click="run(read)">Import this target</NButton>
    </div>
    <p v-if="said.length > 0" role="status">{{ said.join(' ') }}</p>
    <NCheckboxGroup
      v-if="models.length > 0"
      v-model:value="chosen"
      class="stack"
      aria-label="Imported models"
    >
      <NCheckbox v-for="{ model, origins } in models" :key="model" :value="model">
        <strong dir="auto">{{ model }}</strong>
        <span class="muted">
          · {{ counted(origins.length, 'date') }}, the latest from the data of
          {{ describeDay(origins.at(-1)!) }}
        </span>
      </NCheckbox>
    </NCheckboxGroup>
  </section>
</template>
