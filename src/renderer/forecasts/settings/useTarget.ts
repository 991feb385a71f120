import { computed, reactive, watch } from 'vue';
import type { ForecastSettings } from '../../../domain/forecast.ts';
import { forecastStep } from '../../../domain/signal.ts';
import type { Step } from '../../../domain/step.ts';
import { useProjectStore } from '../../stores/project.ts';
import { useSeriesStore } from '../../stores/series.ts';

/** What to forecast, and how far ahead. */
export type Target = Omit<ForecastSettings, 'seed'>;

const DEFAULT_HORIZONS: Record<Step, number> = { day: 14, week: 8, fortnight: 4, month: 3 };

/** A target that starts from the signal that Overview shows, and returns to a signal's or a step's own when that is changed. */
export function useTarget() {
  const project = useProjectStore();
  const series = useSeriesStore();
  const target = reactive<Target>({ signal: '', step: 'week', horizons: DEFAULT_HORIZONS.week });

  const signal = computed(
    () => project.summary?.signals.find(({ name }) => name === target.signal) ?? series.signal,
  );

  watch(
    () => target.step,
    (step) => (target.horizons = DEFAULT_HORIZONS[step]),
    { flush: 'sync' },
  );
  watch(
    () => signal.value?.name,
    () =>
      signal.value &&
      Object.assign(target, {
        signal: signal.value.name,
        step: forecastStep(signal.value),
        covariates: undefined,
      }),
    { flush: 'sync', immediate: true },
  );

  return { target, signal };
}
