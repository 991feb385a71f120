import type { Place } from '../../domain/place.ts';
import { isMeasurement } from '../../domain/signal.ts';
import { lineagesOf } from '../series/lineage.ts';
import { withoutBacklogs } from './backlogs.ts';
import type { Reports } from './reports.ts';

/** How far a place's recent level moves towards each new value. */
const RECENT_WEIGHT = 0.3;
/** The weight of "no change" for the places that are late, against what the others report. */
const NO_CHANGE_WEIGHT = 0.25;

export interface Area {
  place: Place;
  /** [signal][period], scaled up to the size of the whole area. */
  columns: Float64Array[];
}

/**
 * A place without a report keeps its recent level, moved as the reporting places moved. This is the fixed point of EM
 * for counts that are a place's level times a period's factor. Periods in which nobody reports stay unknown.
 */
function fillLatePlaces(rows: Float64Array[], starts: number[], periods: number[]): void {
  const recent = new Float64Array(rows.length).fill(NaN);
  for (const period of periods) {
    if (rows.every((row) => Number.isNaN(row[period]))) continue;
    let reported = 0;
    let expected = 0;
    rows.forEach((row, place) => {
      if (Number.isNaN(recent[place]) || period < starts[place]) return;
      const late = Number.isNaN(row[period]);
      reported += late ? NO_CHANGE_WEIGHT * Math.abs(recent[place]) : Math.abs(row[period]);
      expected += (late ? NO_CHANGE_WEIGHT : 1) * Math.abs(recent[place]);
    });
    rows.forEach((row, place) => {
      if (period < starts[place]) return;
      if (Number.isNaN(row[period])) row[period] = recent[place] * (expected > 0 ? reported / expected : 1);
      if (Number.isNaN(recent[place])) recent[place] = row[period];
      recent[place] += RECENT_WEIGHT * (row[period] - recent[place]);
    });
  }
}

/** The signals of the whole area, and of every place and parent as if it were as large as the whole area. */
export function areasOf({ step, days, signals }: Reports, places: Place[], lookAhead: boolean) {
  const periods = [...days.keys()];
  const starts = new Map<number, number>();
  for (const [id, { values }] of signals.flatMap((signal) => [...signal.places])) {
    const first = values.findIndex((value) => !Number.isNaN(value));
    if (first >= 0) starts.set(id, Math.min(first, starts.get(id) ?? first));
  }
  const lacksPopulation = (period: number) =>
    signals.flatMap((signal) =>
      [...signal.places].filter(([, { population }]) => Number.isNaN(population[period])).map(([id]) => id),
    );
  const perHead = periods.map((period) => lacksPopulation(period).length === 0);

  const tables = signals.map(({ signal, places: reports }) => {
    const ids = [...reports.keys()];
    const dailyCounts = step === 'day' && signal.kind !== 'level' && !isMeasurement(signal);
    const rows = ids.map((id) => {
      const { values } = reports.get(id)!;
      return dailyCounts ? withoutBacklogs(values, lookAhead) : values.slice();
    });
    const firsts = ids.map((id) => starts.get(id) ?? Infinity);
    fillLatePlaces(rows, firsts, periods);
    if (lookAhead) fillLatePlaces(rows, firsts, periods.toReversed());
    const sizes = ids.map((id) =>
      reports.get(id)!.population.map((people, period) => (perHead[period] || people === 0 ? people : 1)),
    );
    const total = (of: Float64Array[], chosen: number[]) =>
      Float64Array.from(periods, (period) => chosen.reduce((sum, row) => sum + (of[row][period] || 0), 0));
    const wholeSize = total(sizes, [...ids.keys()]);
    return (includes: (id: number) => boolean) => {
      const chosen = [...ids.keys()].filter((row) => includes(ids[row]));
      const size = total(sizes, chosen);
      return total(rows, chosen).map((sum, period) => {
        const known = chosen.reduce((count, row) => count + Number(!Number.isNaN(rows[row][period])), 0);
        if (known === 0) return NaN;
        return isMeasurement(signal) ? sum / known : sum * (wholeSize[period] / size[period]);
      });
    };
  });

  const byId = new Map(places.map((place) => [place.id, place]));
  const within = new Map<number, Set<number>>();
  for (const [id, lineage] of lineagesOf(places, starts.keys())) {
    for (const place of lineage) within.set(place.id, (within.get(place.id) ?? new Set<number>()).add(id));
  }
  const areas: Area[] = places.flatMap((place) => {
    const parts = within.get(place.id);
    if (!parts || place.leftOut) return [];
    return [{ place, columns: tables.map((table) => table((id) => parts.has(id))) }];
  });
  const last = days.length - 1;
  const namesOf = (ids: Iterable<number>) => [...new Set(ids)].map((id) => byId.get(id)!.name);
  return {
    whole: tables.map((table) => table(() => true)),
    areas,
    withoutPopulation: namesOf(lacksPopulation(last)),
    late: namesOf(
      [...starts.keys()].filter((id) =>
        signals.every((signal) => Number.isNaN(signal.places.get(id)?.values[last] ?? NaN)),
      ),
    ),
  };
}
