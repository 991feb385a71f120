import { withWholeArea } from './forecast.ts';
import { countedOnce, WHOLE_AREA, WHOLE_AREA_ID } from './place.ts';
import type { ForecastView } from './views.ts';

/** The same view with the whole area as its last place. Its reports are unknown wherever any place's are. */
export function viewWithWholeArea(view: ForecastView): ForecastView {
  if (!view.forecast.whole) return view;
  const { places, days, values: ofPlaces } = view.observed;
  const values = new Float64Array(ofPlaces.length + days.length);
  values.set(ofPlaces);
  const parts = countedOnce(places.map((place, row) => ({ ...place, row })));
  for (const { row } of parts)
    days.forEach((_, period) => (values[ofPlaces.length + period] += ofPlaces[row * days.length + period]));
  const population = parts.reduce((people, place) => people + (place.population ?? NaN), 0) || null;
  return {
    ...view,
    forecast: withWholeArea(view.forecast),
    observed: {
      ...view.observed,
      places: [...places, { id: WHOLE_AREA_ID, name: WHOLE_AREA, population }],
      values,
    },
  };
}
