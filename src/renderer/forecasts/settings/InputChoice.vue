<script setup lang="ts">
import { NCheckbox, NCheckboxGroup } from 'naive-ui';
import { computed } from 'vue';
import { DERIVED_COVARIATES, derivedCovariates, lackFor } from '../../../domain/covariates.ts';
import { counted } from '../../../domain/words.ts';
import { useProjectStore } from '../../stores/project.ts';
import { capitalised } from '../../words.ts';

const { signal } = defineProps<{ signal: string }>();
/** Undefined leaves each model to its default. */
const covariates = defineModel<string[]>('covariates');
const neighbours = defineModel<boolean>('neighbours', { default: true });

const project = useProjectStore();
const others = computed(
  () => project.summary?.signals.map(({ name }) => name).filter((name) => name !== signal) ?? [],
);
const derived = computed(() => {
  const { summary } = project;
  return summary ? derivedCovariates(summary).map((name) => ({ name, lack: lackFor(name, summary) })) : [];
});
const chosen = computed({ get: () => covariates.value ?? [], set: (names) => (covariates.value = names) });
const byDefault = computed({
  get: () => covariates.value === undefined,
  set: (on) => (covariates.value = on ? undefined : []),
});
const hasNeighbours = computed(() => project.summary?.places.some((place) => place.neighbours.length > 0));
</script>

<template>
  <details>
    <summary @keydown.enter.stop>
      Covariates and neighbours: {{ byDefault ? 'default covariates' : counted(chosen.length, 'covariate') }},
      {{ hasNeighbours && neighbours ? 'with' : 'without' }} neighbours
    </summary>
    <div class="stack" @keydown.enter.stop>
      <NCheckbox v-model:checked="byDefault">
        As each model does by default: CALM learns from every other signal, and the rest from none
      </NCheckbox>
      <NCheckboxGroup v-model:value="chosen" class="row" aria-label="Covariates">
        <span>Or have Automatic, the trees and CALM learn from</span>
        <NCheckbox v-for="name in others" :key="name" :value="name">
          <bdi>{{ capitalised(name) }}</bdi>
        </NCheckbox>
        <NCheckbox
          v-for="{ name, lack } in derived"
          :key="name"
          :value="name"
          :disabled="!!lack"
          :title="lack"
        >
          {{ DERIVED_COVARIATES[name] }}
        </NCheckbox>
      </NCheckboxGroup>
      <p class="muted">
        Each is used as it was known at the time, and a comparison of models says whether it helped. Import
        others, such as rain, news or recorded measures, on the Data screen.
      </p>
      <NCheckbox v-if="hasNeighbours" v-model:checked="neighbours"
        >Use what happens in neighbouring places</NCheckbox
      >
      <p v-else class="muted">
        To use neighbours, import boundaries, or name them under Places on the Data screen.
      </p>
    </div>
  </details>
</template>

<style scoped>
.stack {
  align-items: start;
  margin-top: 8px;
}
</style>
