import { computed } from 'vue';
import type { IndexPlace } from '../../domain/synthetic-index.ts';
import { call } from '../api.ts';
import { useQuery } from '../composables/useQuery.ts';

/** The places in view with their series, which are too many to load all at once. */
export function usePlaceSeries(runId: () => number, wanted: () => IndexPlace[]) {
  const { data, error } = useQuery(async () => {
    const [run, places] = [runId(), wanted()];
    if (places.length === 0) return undefined;
    const series = await call('index.places', { runId: run, placeIds: places.map(({ placeId }) => placeId) });
    return { run, places: places.map((place, row) => ({ ...place, ...series[row] })) };
  });
  // An earlier run's series may be over other periods.
  return { places: computed(() => (data.value?.run === runId() ? data.value.places : [])), error };
}
