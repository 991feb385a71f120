import { observationsAt, type Dataset, type SignalData } from '../../domain/dataset.ts';
import type { Day } from '../../domain/day.ts';
import { shownNeighbours, shownPlaceIds, type Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import {
  isMeasurement,
  type Observations,
  type Repair,
  type Series,
  type Signal,
} from '../../domain/signal.ts';
import { widerPlaceIds } from './lineage.ts';
import { populationOfParts, reportsOfParts, sumOfParts } from './merge.ts';
import { repairSeries } from './repairs.ts';

export interface PlaceSeries extends Series {
  placeId: number;
  name: string;
  /** As known at the origin. */
  population: number | undefined;
  /** The last day of each report behind the series. */
  reportDays: Int32Array;
  /** Ids of the bordering places as shown, which need not report this signal. */
  neighbours: number[];
  /** Places inside it report this signal too, so totals leave it out. */
  holdsOthers?: boolean;
}

export interface SignalView {
  signal: Signal;
  /** The places with a report by the origin, by id. A lone running total gives an empty series. */
  places: PlaceSeries[];
  repairs: Repair[];
}

/** The data as they were known at the end of one day. It is all that a model may read. */
export interface AsOfView {
  origin: Day;
  signalNames: string[];
  signal(name: string): SignalView;
  /** The view from an earlier day. */
  earlier(origin: Day, newest?: number): AsOfView;
}

/** An origin after every report. */
export const LATEST: Day = 2 ** 31 - 1;

interface ViewOptions {
  repairs?: boolean;
  /** Keeps only this many of each place's newest reports. */
  newest?: number;
}

/** How many of the rising days are on or before `day`. */
function countUpTo(days: Int32Array, day: Day): number {
  let low = 0;
  for (let high = days.length; low < high;) {
    const middle = (low + high) >> 1;
    if (days[middle] <= day) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Reused, since every view lists the reports of every place. */
let kept = new Int32Array(0);

/** Each period's latest value known by the origin. */
export function knownReports(
  { firstDay, lastDay, knownDay, value }: Observations,
  origin: Day,
  newest = Infinity,
): Series {
  if (kept.length < value.length) kept = new Int32Array(2 * value.length);
  let count = 0;
  let settled = LATEST;
  for (let index = countUpTo(lastDay, origin) - 1; index >= 0 && count < newest; index--) {
    if (knownDay[index] > origin || lastDay[index] === settled) continue;
    settled = lastDay[index];
    if (!Number.isNaN(value[index])) kept[count++] = index;
  }
  // One buffer for the three, as allocating costs more than filling.
  const buffer = new ArrayBuffer(16 * count);
  const known = {
    value: new Float64Array(buffer, 0, count),
    firstDay: new Int32Array(buffer, 8 * count, count),
    lastDay: new Int32Array(buffer, 12 * count, count),
  };
  for (let report = 0; report < count; report++) {
    const index = kept[count - 1 - report];
    known.firstDay[report] = firstDay[index];
    known.lastDay[report] = lastDay[index];
    known.value[report] = value[index];
  }
  return known;
}

function viewSignal(
  places: Place[],
  data: SignalData,
  origin: Day,
  { repairs: withRepairs = true, newest }: ViewOptions,
): SignalView {
  const { signal } = data;
  const placesById = new Map(places.map((place) => [place.id, place]));
  const shownAs = shownPlaceIds(places);
  const neighbours = shownNeighbours(places);
  const members = Map.groupBy(places, (place) => shownAs.get(place.id));
  const reporting = Array.from(data.placeIds, (placeId, index) => ({
    placeId,
    reports: knownReports(observationsAt(data, index), origin, newest),
  })).filter(({ placeId, reports }) => shownAs.has(placeId) && reports.value.length > 0);

  const isApplied = (key: string, evident: boolean) => withRepairs && (data.switches.get(key) ?? evident);
  const view: SignalView = { signal, places: [], repairs: [] };
  for (const [placeId, parts] of Map.groupBy(reporting, (part) => shownAs.get(part.placeId)!)) {
    const strands = reportsOfParts(parts);
    const repaired = strands.map((part) =>
      repairSeries(part.reports, signal.kind, part.placeId, isApplied, isMeasurement(signal)),
    );
    const place = placesById.get(placeId)!;
    view.places.push({
      ...sumOfParts(
        repaired.map(({ series }) => series),
        signal,
      ),
      placeId,
      name: place.name,
      neighbours: neighbours.get(placeId)!,
      population: populationOfParts(
        place,
        members.get(placeId)!,
        strands.map((part) => placesById.get(part.placeId)!),
        origin,
      ),
      reportDays:
        strands.length === 1
          ? strands[0].reports.lastDay
          : Int32Array.from(new Set(strands.flatMap(({ reports }) => [...reports.lastDay]))).sort(),
    });
    for (const { repairs } of repaired) for (const repair of repairs) view.repairs.push(repair);
  }
  const wider = widerPlaceIds(
    places,
    view.places.map(({ placeId }) => placeId),
  );
  for (const place of view.places) if (wider.has(place.placeId)) place.holdsOthers = true;
  view.places.sort((one, other) => one.placeId - other.placeId);
  return view;
}

export function viewAsOf(dataset: Dataset, origin: Day, options: ViewOptions = {}): AsOfView {
  const views = new Map<string, SignalView>();
  return {
    origin,
    signalNames: dataset.signals.map(({ signal }) => signal.name),
    signal(name) {
      const data = dataset.signals.find(({ signal }) => signal.name === name);
      if (!data) throw new Refusal(`The project has no signal named "${name}".`);
      if (!views.has(name)) views.set(name, viewSignal(dataset.places, data, origin, options));
      return views.get(name)!;
    },
    earlier: (day, newest = options.newest) =>
      viewAsOf(dataset, Math.min(day, origin), { ...options, newest }),
  };
}
