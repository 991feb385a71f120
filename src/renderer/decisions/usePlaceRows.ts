import { computed } from 'vue';
import type { DecisionsView, PlaceDecisions } from '../../domain/decisions.ts';
import { usePages } from '../composables/usePages.ts';

type Prospect = PlaceDecisions['prospects'][number];

/** The whole area, then the places by `urgency` and, among equals, by their forecast. */
export function usePlaceRows(
  shown: () => { view: DecisionsView; ahead: number },
  urgency: (prospect: Prospect) => number = () => 0,
) {
  const rows = computed(() => {
    const { view, ahead } = shown();
    const ranked = view.places.toSorted(
      ({ prospects: one }, { prospects: other }) =>
        urgency(other[ahead]) - urgency(one[ahead]) ||
        other[ahead].forecast.median - one[ahead].forecast.median,
    );
    return view.whole ? [{ ...view.whole, name: 'All places' }, ...ranked] : ranked;
  });
  return usePages(() => rows.value, 10);
}
