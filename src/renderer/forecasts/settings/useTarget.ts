import { computed, reactive, watch } from 'vue';
import { USUAL_HORIZONS, type ForecastSettings } from '../../../domain/forecast.ts';
import { forecastStep } from '../../../domain/signal.ts';
import { useRuns } from '../../composables/useRuns.ts';
import { useProjectStore } from '../../stores/project.ts';
import { useSeriesStore } from '../../stores/series.ts';

/** What to forecast, and how far ahead: at first the signal that Overview shows, as far as its latest forecast looked. */
export function useTarget() {
  const project = useProjectStore();
  const series = useSeriesStore();
  const { runs } = useRuns('forecast');
  const target = reactive<Omit<ForecastSettings, 'seed'>>({
    signal: '',
    step: 'week',
    horizons: USUAL_HORIZONS.week,
  });

  const signal = computed(
    () => project.summary?.signals.find(({ name }) => name === target.signal) ?? series.signal,
  );

  watch(
    () => target.step,
    (step) => (target.horizons = USUAL_HORIZONS[step]),
    { flush: 'sync' },
  );
  watch(
    () => signal.value?.name,
    (name) => {
      if (!signal.value) return;
      const latest = runs.value.find(({ settings }) => settings.signal === name)?.settings;
      const step = latest?.step ?? forecastStep(signal.value);
      const horizons = latest?.horizons ?? USUAL_HORIZONS[step];
      Object.assign(target, { signal: name, step, horizons, covariates: undefined });
    },
    { flush: 'sync', immediate: true },
  );

  return { target, signal };
}
