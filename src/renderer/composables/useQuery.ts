import { ref, shallowRef, watchEffect } from 'vue';
import { failureMessage } from '../api.ts';

/**
 * Loads `source`, and again whenever something reactive that it reads before its first await changes.
 * The old data stay while the new load. A source with nothing to ask returns undefined.
 */
export function useQuery<Result>(source: () => Promise<Result> | undefined) {
  const data = shallowRef<Result>();
  const loading = ref(false);
  const error = ref<string | null>(null);
  const attempt = ref(0);

  watchEffect(async (onCleanup) => {
    let outdated = false;
    onCleanup(() => (outdated = true));
    void attempt.value;
    loading.value = true;
    let result: Result | undefined;
    let message: string | null = null;
    try {
      result = await source();
    } catch (failure) {
      message = failureMessage(failure);
    }
    if (outdated) return;
    data.value = result;
    error.value = message;
    loading.value = false;
  });

  return { data, loading, error, reload: () => void attempt.value++ };
}
