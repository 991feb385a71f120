import { computed, watch } from 'vue';
import type { OperationInput } from '../../../main/operations/index.ts';
import { call } from '../../api.ts';
import { useAction } from '../../composables/useAction.ts';
import { useQuery } from '../../composables/useQuery.ts';
import { useProjectStore } from '../../stores/project.ts';
import { useRuns } from '../../composables/useRuns.ts';

/** The forecast in view, which is the newest unless another is chosen, and the ways to make a new one. */
export function useForecast() {
  const project = useProjectStore();
  const { runs, chosen, choose } = useRuns('forecast');
  const current = computed(() => chosen.value ?? runs.value.at(0));
  const runId = computed(() => current.value?.id);
  const action = useAction();
  const query = useQuery(() =>
    project.dataVersion && runId.value !== undefined
      ? call('forecast.view', { runId: runId.value })
      : undefined,
  );

  /** Whether a forecast was made. */
  async function make(settings: OperationInput<'forecast.run'>): Promise<boolean> {
    const made = await action.run(() => call('forecast.run', settings));
    return made !== undefined;
  }

  /** The same settings, from the latest day with data. */
  async function refresh(): Promise<void> {
    if (current.value) await make({ ...current.value.settings, origin: undefined });
  }

  // A new forecast takes the place of whichever was chosen.
  watch(
    () => runs.value.at(0)?.id,
    () => chosen.value && choose(undefined),
  );

  const error = computed(() => action.error.value ?? query.error.value);
  return { runs, current, view: query.data, busy: action.busy, error, choose, make, refresh };
}
