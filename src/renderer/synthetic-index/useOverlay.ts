import { computed, ref } from 'vue';
import { storedStep } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import type { IndexOutline } from '../../domain/synthetic-index.ts';
import { call } from '../api.ts';
import { optionsOf } from '../components/options.ts';
import { useQuery } from '../composables/useQuery.ts';
import { valuesOf } from '../data/curve.ts';
import { capitalised, describeUnit } from '../words.ts';
import { useProjectStore } from '../stores/project.ts';

/** Any signal of the project, for the place in view, on the periods of the index. */
export function useOverlay(result: () => IndexOutline, placeId: () => number | undefined) {
  const project = useProjectStore();
  const chosen = ref<string | null>(null);
  const signals = computed(() => project.summary?.signals ?? []);
  const options = computed(() => optionsOf(project.signalNames));

  const { data, error } = useQuery(() => {
    const signal = signals.value.find(({ name }) => name === chosen.value);
    if (!signal || !project.dataVersion) return undefined;
    const [own, wanted] = [storedStep(signal), result().step];
    return call('series.overview', {
      signal: signal.name,
      step: STEP_DAYS[own] > STEP_DAYS[wanted] ? own : wanted,
    });
  });

  const overlay = computed(() => {
    if (!data.value) return undefined;
    const { signal, step, places, days, total } = data.value;
    const row = places.findIndex(({ id }) => id === placeId());
    const own = placeId() === undefined ? total : row < 0 ? [] : valuesOf(data.value, row);
    // Each period of the index takes the value of the signal's period in which it ends.
    let period = 0;
    const values = result().days.map((day) => {
      while (days[period] < day) period++;
      return days[0] - day < STEP_DAYS[step] && Number.isFinite(own[period]) ? own[period] : null;
    });
    const unit = describeUnit(signal, step, false);
    return { name: capitalised(signal.unit ? `${signal.name}, ${unit}` : unit), values };
  });

  return { chosen, options, overlay, error };
}
