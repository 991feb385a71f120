<script setup lang="ts">
import { computed } from 'vue';
import type { ForecastView } from '../../domain/views.ts';
import { listed } from '../../domain/words.ts';
import { useProjectStore } from '../stores/project.ts';

const { view } = defineProps<{ view: ForecastView }>();

const project = useProjectStore();
const names = computed(() => {
  const forecast = new Set(view.forecast.placeIds);
  const signal = project.summary?.signals.find(({ name }) => name === view.run.settings.signal);
  return signal?.placeIds
    .filter((id) => !forecast.has(id))
    .flatMap((id) => project.placesById.get(id)?.name ?? []);
});
</script>

<template>
  <p v-if="names?.length">There is no forecast for {{ listed(names) }}.</p>
</template>

<style scoped>
p {
  color: var(--warning);
}
</style>
