import type { Day } from './day.ts';

export interface Population {
  /** The day from which it holds; null if the file gave no date. */
  day: Day | null;
  people: number;
}

export interface Place {
  id: number;
  /** The name under which it was first imported. */
  name: string;
  aliases: string[];
  codes: string[];
  parentId: number | null;
  /** Its reports count towards this other place, and it is not shown by itself. */
  mergedInto: number | null;
  /** Kept in the project, but out of every series and forecast. */
  leftOut: boolean;
  /** Oldest first, undated before dated. */
  populations: Population[];
  /** Ids of the places that border it, each of which lists it too. */
  neighbours: number[];
  /** While an import is planned: the project has nothing of it but documents. */
  documentsOnly?: boolean;
}

/** Series are shown for the places as imported, or added up to their parents. */
export const PLACE_LEVELS = ['place', 'parent'] as const;
export type PlaceLevel = (typeof PLACE_LEVELS)[number];

/** The location of a result for the whole area. */
export const WHOLE_AREA = 'All';
/** No stored place has it. */
export const WHOLE_AREA_ID = 0;

/** Rates are given per this many people. */
export const RATE_BASE = 10_000;

/** The latest population dated on or before `day`, else the undated one. */
export function populationOn(place: Place, day: Day): number | undefined {
  return place.populations.findLast((population) => population.day === null || population.day <= day)?.people;
}

/** For each place that is not left out, the id of the place that it is shown as: its own, unless it is merged. */
export function shownPlaceIds(places: readonly Place[]): Map<number, number> {
  const leftOut = new Set(places.filter((place) => place.leftOut).map((place) => place.id));
  const shownAs = new Map<number, number>();
  for (const { id, mergedInto } of places) {
    if (!leftOut.has(id) && !leftOut.has(mergedInto ?? id)) shownAs.set(id, mergedInto ?? id);
  }
  return shownAs;
}

/** For each place as shown, the ids of the shown places that border it or any of its parts, in order. */
export function shownNeighbours(places: readonly Place[]): Map<number, number[]> {
  const shownAs = shownPlaceIds(places);
  const found = new Map([...shownAs.values()].map((id) => [id, new Set<number>()]));
  for (const { id, neighbours } of places) {
    const whole = shownAs.get(id);
    if (whole === undefined) continue;
    for (const neighbour of neighbours) {
      const other = shownAs.get(neighbour);
      if (other !== undefined && other !== whole) found.get(whole)!.add(other);
    }
  }
  return new Map([...found].map(([id, others]) => [id, [...others].sort((one, other) => one - other)]));
}

/** One way in which a file names a place. */
export interface PlaceLabel {
  name: string;
  code: string | null;
  parent: string | null;
  rows: number;
  /** The days for which it has values. Two names with a day in common are not one place respelled. */
  days: Day[];
}

/** The places that a total adds up: a province beside its districts would count their cases twice. */
export function countedOnce<Marked extends { holdsOthers?: boolean }>(
  places: readonly Marked[],
): readonly Marked[] {
  const smallest = places.filter(({ holdsOthers }) => !holdsOthers);
  return smallest.length > 0 ? smallest : places;
}
