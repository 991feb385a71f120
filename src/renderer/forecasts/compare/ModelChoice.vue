<script setup lang="ts">
import { NCheckbox, NCheckboxGroup } from 'naive-ui';
import { EXPLAINED_MODEL } from '../../../domain/explanation-view.ts';
import { BASELINE_MODEL, type ModelDescription } from '../../../domain/forecast.ts';

defineProps<{ models: ModelDescription[] }>();
const chosen = defineModel<string[]>({ required: true });
</script>

<template>
  <p class="finding">Which models should be compared?</p>
  <NCheckboxGroup v-model:value="chosen" class="card stack" aria-label="Models">
    <div v-for="{ name, title, description } in models" :key="name">
      <NCheckbox :value="name" :disabled="name === BASELINE_MODEL" @keydown.enter.stop>
        <strong>{{ title }}</strong>
      </NCheckbox>
      <p class="muted">
        {{ description }}
        <template v-if="name === BASELINE_MODEL">It always takes part, as the mark to beat.</template>
        <template v-if="name === EXPLAINED_MODEL"
          >Testing it can take minutes, so it takes part only if you tick it.</template
        >
      </p>
    </div>
  </NCheckboxGroup>
</template>

<style scoped>
p.muted {
  max-width: 100ch;
  margin-inline-start: 24px;
}
</style>
