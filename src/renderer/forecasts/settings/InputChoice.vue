<script setup lang="ts">
import { NCheckbox, NCheckboxGroup } from 'naive-ui';
import { computed } from 'vue';
import { counted } from '../../../domain/words.ts';
import { useProjectStore } from '../../stores/project.ts';
import { capitalised } from '../words.ts';

const { signal } = defineProps<{ signal: string }>();
/** Undefined for all of them. */
const covariates = defineModel<string[]>('covariates');
const neighbours = defineModel<boolean>('neighbours', { default: true });

const project = useProjectStore();
const others = computed(
  () => project.summary?.signals.map(({ name }) => name).filter((name) => name !== signal) ?? [],
);
const chosen = computed({
  get: () => covariates.value ?? others.value,
  set: (names) => {
    const kept = others.value.filter((name) => names.includes(name));
    covariates.value = kept.length < others.value.length ? kept : undefined;
  },
});
const hasNeighbours = computed(() => project.summary?.places.some((place) => place.neighbours.length > 0));
</script>

<template>
  <details>
    <summary @keydown.enter.stop>
      Covariates and neighbours: {{ counted(chosen.length, 'other signal') }},
      {{ hasNeighbours && neighbours ? 'with' : 'without' }} neighbours
    </summary>
    <div class="stack" @keydown.enter.stop>
      <NCheckboxGroup v-if="others.length > 0" v-model:value="chosen" class="row" aria-label="Covariates">
        <span>Models may also learn from</span>
        <NCheckbox v-for="name in others" :key="name" :value="name">
          <bdi>{{ capitalised(name) }}</bdi>
        </NCheckbox>
      </NCheckboxGroup>
      <p v-else class="muted">To use covariates, such as rain or conflict, import them on the Data screen.</p>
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
