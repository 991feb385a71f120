import { computed } from 'vue';
import { backtestInput } from '../../../domain/backtest-input.ts';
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
    const settings = chosen.value?.settings;
    const signal = project.summary?.signals.find(({ name }) => name === settings?.signal);
    if (settings && signal) await start(backtestInput(settings, signal));
  }

  const error = computed(() => action.error.value ?? query.error.value);
  return { runs, chosen, view: query.data, busy: action.busy, error, choose, start, stop, refresh };
}
