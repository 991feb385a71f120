import { endOfMonth, type Day } from '../../domain/day.ts';
import { storedStep } from '../../domain/signal.ts';
import { coveringEdges, endOfIsoWeek, type Step } from '../../domain/step.ts';
import type { SeriesTable } from '../../domain/views.ts';
import { compareNames } from '../../domain/words.ts';
import type { PlaceSeries, SignalView } from './as-of.ts';
import { observedValues } from './resample.ts';

export function placesByName(view: SignalView): PlaceSeries[] {
  return view.places.toSorted((one, other) => compareNames(one.name, other.name));
}

/** Months are calendar months. Weekly reports keep their weekday; other reports are summed to ISO weeks. */
function naturalAnchor(view: SignalView, step: Step, lastDay: Day): Day {
  if (step === 'month') return endOfMonth(lastDay);
  const stored = storedStep(view.signal);
  if (step === 'day' || stored === 'week' || stored === 'fortnight') return lastDay;
  return endOfIsoWeek(lastDay + 1) - 7;
}

/** Periods that cover every report. One of them ends on `anchor`, if that is given. */
export function tableEdges(view: SignalView, step: Step, anchor?: Day): Int32Array {
  let firstDay = Infinity;
  let lastDay = -Infinity;
  for (const place of view.places) {
    firstDay = Math.min(firstDay, place.reportDays[0], place.firstDay[0] ?? Infinity);
    lastDay = Math.max(lastDay, place.reportDays.at(-1)!);
  }
  if (firstDay > lastDay) return new Int32Array(1);
  return coveringEdges(firstDay, lastDay, step, anchor ?? naturalAnchor(view, step, lastDay));
}

export function seriesTable(view: SignalView, step: Step, edges = tableEdges(view, step)): SeriesTable {
  const places = placesByName(view);
  const days = edges.slice(1);
  const values = new Float64Array(places.length * days.length);
  places.forEach((place, index) =>
    values.set(observedValues(place, view.signal.kind, edges), index * days.length),
  );
  return {
    signal: view.signal,
    step,
    places: places.map(({ placeId, name, population, holdsOthers }) => ({
      id: placeId,
      name,
      population: population ?? null,
      ...(holdsOthers && { holdsOthers }),
    })),
    days,
    values,
  };
}
