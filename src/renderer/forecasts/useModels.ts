import { defineStore } from 'pinia';
import { computed } from 'vue';
import { call } from '../api.ts';
import { useQuery } from '../composables/useQuery.ts';

// A store, so that the list is asked for once.
const useModelStore = defineStore('models', () => useQuery(() => call('forecast.models', {})));

export function useModels() {
  const store = useModelStore();
  const models = computed(() => store.data ?? []);
  const titleOf = (name: string): string => models.value.find((model) => model.name === name)?.title ?? name;
  return { models, titleOf };
}
