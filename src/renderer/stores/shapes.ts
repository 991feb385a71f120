import { defineStore } from 'pinia';
import { computed } from 'vue';
import { call } from '../api.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useProjectStore } from './project.ts';

/** The boundaries of the open project's places, as they are shown. */
export const useShapesStore = defineStore('shapes', () => {
  const project = useProjectStore();
  const available = computed(() => project.summary?.hasBoundaries ?? false);
  const { data, error } = useQuery(() =>
    project.dataVersion && available.value ? call('places.map', {}) : undefined,
  );
  return { available, shapes: computed(() => data.value?.shapes ?? []), error };
});
