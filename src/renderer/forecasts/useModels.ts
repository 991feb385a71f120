import { computed } from 'vue';
import { call } from '../api.ts';
import { useQuery } from '../composables/useQuery.ts';

export function useModels() {
  const { data } = useQuery(() => call('forecast.models', {}));
  const models = computed(() => data.value ?? []);
  const titleOf = (name: string): string => models.value.find((model) => model.name === name)?.title ?? name;
  return { models, titleOf };
}
