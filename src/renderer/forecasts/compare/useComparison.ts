import { computed } from 'vue';
import { storedStep } from '../../../domain/signal.ts';
import { STEP_DAYS } from '../../../domain/step.ts';
import type { OperationInput } from '../../../main/operations/index.ts';
import { call } from '../../api.ts';
import { useAction } from '../../composables/useAction.ts';
import { useJob } from '../../composables/useJob.ts';
import { useQuery } from '../../composables/useQuery.ts';
import { useProjectStore } from '../../stores/project.ts';
import { useRuns } from '../../composables/useRuns.ts';

/** The comparison in view, if any, and the ways to run and stop a new one. */
export function useComparison() {
  const project = useProjectStore();
  const { runs, chosen, choose } = useRuns('backtest');
  const runId = computed(() => chosen.value?.id);
  const query = useQuery(() =>
    runId.value === undefined ? undefined : call('backtest.view', { runId: runId.value }),
  );
  const action = useAction();
  const { track, stop } = useJob();

  async function start(settings: OperationInput<'backtest.run'>): Promise<void> {
    await action.run(async () => {
      await choose((await track(call('backtest.run', settings))).runId);
    });
  }

  /** The same models and origins, on the data as they are now. */
  async function refresh(): Promise<void> {
    if (!chosen.value) return;
    const { origins, ...settings } = chosen.value.settings;
    const [from, second = from] = origins;
    const signal = project.summary?.signals.find(({ name }) => name === settings.signal);
    const every = signal && Math.max(1, Math.round((second - from) / STEP_DAYS[storedStep(signal)]));
    await start({ ...settings, from, to: origins.at(-1), every });
  }

  const error = computed(() => action.error.value ?? query.error.value);
  return { runs, chosen, view: query.data, busy: action.busy, error, choose, start, stop, refresh };
}
