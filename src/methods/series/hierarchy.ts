import { populationOn, type Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { Series, Signal } from '../../domain/signal.ts';
import { LATEST, type PlaceSeries, type SignalView } from './as-of.ts';
import { lineagesOf } from './lineage.ts';
import { sumOfParts } from './merge.ts';

const periodsOf = ({ firstDay, lastDay, value }: Series) =>
  Array.from(value, (value, index) => ({ firstDay: firstDay[index], lastDay: lastDay[index], value }));

/** The parts' sum, known only where every part is. Over the time for which the parent reports itself, its own figures hold. */
function seriesOfParent(own: Series | undefined, parts: Series[], signal: Signal): Series {
  const allStarted = parts.reduce((day, part) => Math.max(day, part.firstDay[0] ?? Infinity), -Infinity);
  const reported = own ? periodsOf(own) : [];
  const [from, to] = [reported.at(0)?.firstDay ?? Infinity, reported.at(-1)?.lastDay ?? Infinity];
  const periods = periodsOf(sumOfParts(parts, signal))
    .filter(({ firstDay, lastDay }) => firstDay >= allStarted && (lastDay < from || firstDay > to))
    .concat(reported)
    .sort((one, other) => one.lastDay - other.lastDay);
  return {
    firstDay: Int32Array.from(periods, ({ firstDay }) => firstDay),
    lastDay: Int32Array.from(periods, ({ lastDay }) => lastDay),
    value: Float64Array.from(periods, ({ value }) => value),
  };
}

/** Districts added up to their provinces, each case once. A place that has no parent stays as it is. */
export function parentView(view: SignalView, places: readonly Place[]): SignalView {
  const lineages = lineagesOf(
    places,
    view.places.map(({ placeId }) => placeId),
  );
  const parents = new Set([...lineages.values()].flatMap((lineage) => lineage.slice(1, 2)));
  const wider = new Set([...lineages.values()].flatMap((lineage) => lineage.slice(2)));
  if (parents.size === 0) {
    throw new Refusal(
      `No place that reports ${view.signal.name} lies in a wider area. Import a table that has a column of provinces or regions, and choose it as the parent.`,
    );
  }
  const countedAs = (placeId: number): Place => {
    const [place, parent] = lineages.get(placeId)!;
    return !parent || parent.leftOut || parents.has(place) || wider.has(parent) ? place : parent;
  };
  const summed = [...Map.groupBy(view.places, ({ placeId }) => countedAs(placeId))]
    .filter(([place]) => !wider.has(place))
    .map(([place, members]): PlaceSeries => {
      const own = members.find(({ placeId }) => placeId === place.id);
      const parts = members.filter((member) => member !== own);
      const people = parts.reduce((sum, { population }) => sum + (population ?? NaN), 0);
      return {
        ...seriesOfParent(own, parts, view.signal),
        placeId: place.id,
        name: place.name,
        population: own?.population ?? (people || populationOn(place, LATEST)),
        reportDays: Int32Array.from(new Set(members.flatMap(({ reportDays }) => [...reportDays]))).sort(),
        neighbours: [],
      };
    });
  const shownAs = new Map(places.map(({ id, mergedInto }) => [id, mergedInto ?? id]));
  return {
    ...view,
    places: summed.sort((one, other) => one.placeId - other.placeId),
    repairs: view.repairs.map((repair) => ({
      ...repair,
      placeId: countedAs(shownAs.get(repair.placeId)!).id,
    })),
  };
}
