import { ref } from 'vue';
import type { OperationInput } from '../../main/operations/index.ts';
import { call, failureMessage } from '../api.ts';

/** Saves each edit at once. Unlike a button's action, an edit is never dropped because another is under way. */
export function useSettings(saved: () => void) {
  const error = ref<string | null>(null);

  async function save(change: OperationInput<'decisions.set'>): Promise<void> {
    try {
      await call('decisions.set', change);
      error.value = null;
      saved();
    } catch (failure) {
      error.value = failureMessage(failure);
    }
  }

  return { error, save };
}
