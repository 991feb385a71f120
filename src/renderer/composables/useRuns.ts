import { computed } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { RunRecord } from '../../domain/project.ts';
import type { IndexSettings } from '../../domain/synthetic-index.ts';
import type { BacktestRunSettings, ForecastRunSettings } from '../../domain/views.ts';
import { useProjectStore } from '../stores/project.ts';

interface SettingsOf {
  forecast: ForecastRunSettings;
  backtest: BacktestRunSettings;
  index: IndexSettings;
}

/** The project's runs of one method, newest first, and the one that the address names, as in ?run=3. */
export function useRuns<Method extends keyof SettingsOf>(method: Method) {
  const project = useProjectStore();
  const route = useRoute();
  const router = useRouter();
  const { path } = route;

  const runs = computed(
    () =>
      (project.summary?.runs.filter((run) => run.method === method) ?? []) as RunRecord<SettingsOf[Method]>[],
  );
  const chosen = computed(() => runs.value.find((run) => run.id === Number(route.query.run)));

  async function choose(runId: number | undefined): Promise<void> {
    // A long run may end after the user has gone to another screen.
    if (route.path === path) await router.replace({ query: { run: runId } });
  }

  return { runs, chosen, choose };
}
