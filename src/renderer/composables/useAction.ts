import { ref } from 'vue';
import { failureMessage } from '../api.ts';

/** The state of something that a button starts. `run` gives undefined if the work fails, is cancelled or is already under way. */
export function useAction() {
  const busy = ref(false);
  const error = ref<string | null>(null);

  async function run<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    if (busy.value) return undefined;
    busy.value = true;
    error.value = null;
    try {
      return await work();
    } catch (failure) {
      error.value = failureMessage(failure);
      return undefined;
    } finally {
      busy.value = false;
    }
  }

  return { busy, error, run };
}
