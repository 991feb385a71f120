<script setup lang="ts">
import { computed, ref } from 'vue';
import type { PlaceLevel } from '../../domain/place.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { call } from '../api.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import ErrorNote from '../components/ErrorNote.vue';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from '../stores/project.ts';
import CurvesView from './CurvesView.vue';

const { overview } = defineProps<{ overview: SeriesOverview }>();

const LEVELS = [
  { value: 'place', label: 'Places as imported' },
  { value: 'parent', label: 'Added up to wider areas' },
] as const;

const project = useProjectStore();
const level = ref<PlaceLevel>('place');
const hasParents = computed(() => {
  const shown = new Set(overview.places.map(({ id }) => id));
  return project.summary?.places.some(({ id, parentId }) => parentId !== null && shown.has(id));
});
const { data: summed, error } = useQuery(() =>
  hasParents.value && level.value === 'parent'
    ? call('series.overview', { signal: overview.signal.name, step: overview.step, level: 'parent' })
    : undefined,
);
</script>

<template>
  <div v-if="hasParents" class="row">
    <ChoiceButtons v-model="level" label="Level of the places" :options="LEVELS" />
    <p v-if="summed" class="muted">A wider area is unknown whenever one of its places is.</p>
  </div>
  <ErrorNote :message="error" />
  <CurvesView :overview="summed ?? overview" :level="summed ? 'parent' : 'place'" />
</template>
