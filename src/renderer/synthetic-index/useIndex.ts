import { computed, shallowRef } from 'vue';
import type { IndexSettings } from '../../domain/synthetic-index.ts';
import { call } from '../api.ts';
import { useAction } from '../composables/useAction.ts';
import { useQuery } from '../composables/useQuery.ts';
import { useRuns } from '../composables/useRuns.ts';
import { useProjectStore } from '../stores/project.ts';

/** The newest index, and the settings for the next. */
export function useIndex() {
  const project = useProjectStore();
  const { runs } = useRuns('index');
  const current = computed(() => runs.value.at(0));
  const runId = computed(() => current.value?.id);
  const hasData = computed(() => Boolean(project.summary?.signals.length));
  const action = useAction();
  const query = useQuery(() =>
    project.dataVersion && runId.value !== undefined ? call('index.view', { runId: runId.value }) : undefined,
  );
  const defaults = useQuery(() =>
    project.dataVersion && hasData.value ? call('index.defaults', {}) : undefined,
  );

  /** The last settings used. Once the data have changed, their date would leave out the new reports. */
  const inherited = computed(() => {
    const usual = defaults.data.value;
    if (!current.value) return usual;
    const { settings, stale } = current.value;
    return stale && usual ? { ...settings, origin: usual.origin } : settings;
  });
  const edited = shallowRef<IndexSettings>();
  const settings = computed({
    get: () => edited.value ?? inherited.value,
    set: (value) => (edited.value = value),
  });

  async function run(wanted: Partial<IndexSettings>): Promise<void> {
    if (await action.run(() => call('index.run', wanted))) edited.value = undefined;
  }

  return {
    hasData,
    current,
    settings,
    view: query.data,
    busy: action.busy,
    error: computed(() => action.error.value ?? query.error.value ?? defaults.error.value),
    compute: () => run(settings.value ?? {}),
    /** The same settings, up to the latest day with data. */
    refresh: () => run({ ...current.value?.settings, origin: undefined }),
    reset: () => (edited.value = defaults.data.value),
  };
}
