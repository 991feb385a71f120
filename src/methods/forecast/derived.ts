import { packSignal, type Dataset, type SignalData } from '../../domain/dataset.ts';
import type { Day } from '../../domain/day.ts';
import { shownPlaceIds, type Place } from '../../domain/place.ts';
import type { Observations } from '../../domain/signal.ts';
import { addSteps, type Step } from '../../domain/step.ts';
import { computeIndex, defaultInputs } from '../index/index.ts';
import { sum } from '../numerics/summaries.ts';
import { countryOf } from '../places/countries.ts';
import { lineagesOf } from '../series/lineage.ts';

/** What was read from one place's news in one week, which ends on `week`. */
export interface WeeklyReading {
  placeId: number;
  week: Day;
  /** Its share in a mean over places. */
  weight: number;
  values: ArrayLike<number>;
}

/** Each value is known on the day that its period ends. */
function levelsOf(step: Step, days: Day[], values: (number | null)[]): Observations {
  const known = [...days.keys()].filter((period) => values[period] !== null);
  const lastDay = Int32Array.from(known, (period) => days[period]);
  return {
    firstDay: lastDay.map((day) => addSteps(day, step, -1) + 1),
    lastDay,
    knownDay: lastDay,
    value: Float64Array.from(known, (period) => values[period]!),
  };
}

const levelSignal = (name: string, unit: string, cadence: Step, byPlace: Map<number, Observations>) =>
  packSignal({ id: 0, name, unit, kind: 'level', cadence }, byPlace);

/** The default index in its as-known view, in which no value depends on a later day. */
export function indexSignal(dataset: Dataset, origin: Day, seed: number): SignalData {
  const inputs = defaultInputs(dataset.signals.map(({ signal }) => signal));
  const { step, days, places } = computeIndex(dataset, {
    inputs,
    filter: 'moving-average',
    smooth: 7,
    view: 'as-known',
    origin,
    seed,
  });
  const series = places.map(({ placeId, index }) => [placeId, levelsOf(step, days, index)] as const);
  return levelSignal('index', 'points', step, new Map(series));
}

/** The places whose news can serve a place, nearest first: itself, those around it, and the country of its P-code. */
function servingPlaces(places: Place[]): Map<number, number[]> {
  const shownAs = shownPlaceIds(places);
  const countries = Map.groupBy(places, ({ name }) => countryOf(name));
  return new Map(
    [...lineagesOf(places, new Set(shownAs.values()))].map(([placeId, lineage]) => {
      const prefixes = lineage.flatMap(({ codes }) =>
        codes.flatMap((code) => /^[A-Z]{2,3}(?=-|\d)/.exec(code) ?? []),
      );
      const coded = prefixes.flatMap(
        (prefix) => (countryOf(prefix) && countries.get(countryOf(prefix))) ?? [],
      );
      return [placeId, [...lineage, ...coded].flatMap(({ id }) => shownAs.get(id) ?? [])];
    }),
  );
}

/**
 * One signal for each name, which follow the readings' values. A place takes the readings of the nearest place that
 * had any by `until`, and otherwise the mean of all.
 */
export function weeklySignals(
  { names, readings }: { names: string[]; readings: WeeklyReading[] },
  places: Place[],
  until: Day,
): SignalData[] {
  const shownAs = shownPlaceIds(places);
  const meansOf = (some: WeeklyReading[]) => {
    const byWeek = [...Map.groupBy(some, ({ week }) => week)].sort(([one], [other]) => one - other);
    const weeks = byWeek.map(([week]) => week);
    return names.map((_, column) =>
      levelsOf(
        'week',
        weeks,
        byWeek.map(
          ([, own]) =>
            sum(own.map(({ weight, values }) => weight * values[column])) /
            sum(own.map(({ weight }) => weight)),
        ),
      ),
    );
  };
  const byPlace = new Map(
    [...Map.groupBy(readings, ({ placeId }) => shownAs.get(placeId))]
      .filter(([, own]) => own.some(({ week }) => week <= until))
      .map(([placeId, own]) => [placeId, meansOf(own)]),
  );
  const whole = meansOf(readings);
  const served = [...servingPlaces(places)].map(
    ([placeId, nearest]) => [placeId, nearest.map((id) => byPlace.get(id)).find(Boolean) ?? whole] as const,
  );
  return names.map((name, column) =>
    levelSignal(name, 'share', 'week', new Map(served.map(([placeId, own]) => [placeId, own[column]]))),
  );
}
