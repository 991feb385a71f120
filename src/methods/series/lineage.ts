import type { Place } from '../../domain/place.ts';

/** For each of `ids`, that place and the wider ones around it, smallest first. A merged parent counts as its whole. */
export function lineagesOf(places: readonly Place[], ids: Iterable<number>): Map<number, Place[]> {
  const byId = new Map(places.map((place) => [place.id, place]));
  const lineageOf = (id: number) => {
    const lineage: Place[] = [];
    let place = byId.get(id);
    while (place && !lineage.includes(place)) {
      lineage.push(place);
      const parent = byId.get(place.parentId ?? NaN);
      place = byId.get(parent?.mergedInto ?? NaN) ?? parent;
    }
    return lineage;
  };
  return new Map(Array.from(ids, (id) => [id, lineageOf(id)]));
}

/** The ids of the places that lie around any of `ids`. */
export function widerPlaceIds(places: readonly Place[], ids: Iterable<number>): Set<number> {
  return new Set(
    [...lineagesOf(places, ids).values()].flatMap((lineage) => lineage.slice(1).map(({ id }) => id)),
  );
}
