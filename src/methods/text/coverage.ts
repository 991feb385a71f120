import { cdcWeekOf, type Coverage, type DocumentBlock } from '../../domain/collection.ts';
import { NONE } from '../../domain/corpus.ts';
import { compareNames } from '../../domain/words.ts';

export function coverageOf(blocks: Iterable<DocumentBlock>, placeNames: Map<number, string>): Coverage {
  const totals = { documents: 0, repeats: 0, undated: 0, unplaced: 0 };
  const byPlace = new Map<number, { documents: number; byWeek: Map<number, number> }>();
  let [first, last] = [Infinity, -Infinity];
  for (const { firstId, days, placeIds, originalIds } of blocks) {
    placeIds.forEach((placeId, document) => {
      if (!byPlace.has(placeId)) byPlace.set(placeId, { documents: 0, byWeek: new Map() });
      const place = byPlace.get(placeId)!;
      place.documents++;
      totals.documents++;
      if (originalIds[document] !== firstId + document) totals.repeats++;
      if (placeId === NONE) totals.unplaced++;
      const week = cdcWeekOf(days[document]);
      if (week === NONE) return void totals.undated++;
      place.byWeek.set(week, (place.byWeek.get(week) ?? 0) + 1);
      first = Math.min(first, week);
      last = Math.max(last, week);
    });
  }
  const weeks = Array.from({ length: Math.max(0, (last - first) / 7 + 1) }, (_, index) => first + 7 * index);
  const places = [...byPlace]
    .map(([id, { documents }]) => ({
      id: id === NONE ? null : id,
      name: placeNames.get(id) ?? 'No place',
      documents,
    }))
    .sort((one, other) => other.documents - one.documents || compareNames(one.name, other.name));
  const counts = new Int32Array(places.length * weeks.length);
  places.forEach(({ id }, row) => {
    for (const [week, count] of byPlace.get(id ?? NONE)!.byWeek)
      counts[row * weeks.length + (week - first) / 7] = count;
  });
  return { ...totals, weeks, places, counts };
}
