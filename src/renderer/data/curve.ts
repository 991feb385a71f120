import { countedOnce, RATE_BASE } from '../../domain/place.ts';
import type { Repair } from '../../domain/signal.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { formatNumber } from '../../domain/words.ts';

/** One place's values, or the whole area's, ready to draw. */
export interface Curve {
  name: string;
  /** By period; NaN where unknown. */
  values: Float64Array;
  /** By period, how many of `placeCount` places the value rests on. */
  knownPlaces: ArrayLike<number>;
  placeCount: number;
  repairs: Repair[];
}

export function valuesOf({ values, days }: SeriesOverview, placeIndex: number): Float64Array {
  return values.subarray(placeIndex * days.length, (placeIndex + 1) * days.length);
}

/** `shownAs` brings in the repairs of the parts that are merged into the place. */
export function placeCurve(
  overview: SeriesOverview,
  placeIndex: number,
  shownAs: Map<number, number>,
  rates = false,
): Curve {
  const { id, name, population } = overview.places[placeIndex];
  const scale = rates ? RATE_BASE / (population || NaN) : 1;
  const values = valuesOf(overview, placeIndex).map((value) => value * scale);
  return {
    name,
    values,
    knownPlaces: values.map((value) => (Number.isNaN(value) ? 0 : 1)),
    placeCount: 1,
    repairs: overview.repairs.filter((repair) => shownAs.get(repair.placeId) === id),
  };
}

/** A rate counts the cases and the people of the same places: those with both a population and a known value. */
export function wholeAreaCurve(overview: SeriesOverview, rates = false): Curve {
  const { total, places, repairs, days } = overview;
  const applied = repairs.filter((repair) => repair.applied);
  const whole = { name: 'All places', placeCount: countedOnce(places).length, repairs: applied };
  if (!rates) return { ...whole, values: total, knownPlaces: overview.knownPlaces };
  const [cases, people, knownPlaces] = [0, 0, 0].map(() => new Float64Array(days.length));
  places.forEach(({ population, holdsOthers }, placeIndex) => {
    if (!population || holdsOthers) return;
    valuesOf(overview, placeIndex).forEach((value, period) => {
      if (Number.isNaN(value)) return;
      cases[period] += value;
      people[period] += population;
      knownPlaces[period]++;
    });
  });
  return { ...whole, knownPlaces, values: cases.map((sum, period) => (RATE_BASE * sum) / people[period]) };
}

/** As in "2 made, 83 switched off". */
export function describeRepairs(repairs: Repair[]): string {
  const made = repairs.filter(({ applied }) => applied).length;
  const off = repairs.length - made;
  return `${formatNumber(made)} made${off > 0 ? `, ${formatNumber(off)} switched off` : ''}`;
}
