import { endOfMonth, type Day } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { storedStep, type Signal } from '../../domain/signal.ts';
import { addSteps, coveringEdges, STEPS, type Step } from '../../domain/step.ts';
import type { AsOfView, SignalView } from '../series/as-of.ts';
import { resample } from '../series/resample.ts';

export interface PlaceReports {
  /** NaN in a gap. */
  values: Float64Array;
  /** For each period: 0 while the place is not known to report the signal, NaN if it has no population. */
  population: Float64Array;
}

export interface Reports {
  step: Step;
  days: Day[];
  signals: { signal: Signal; places: Map<number, PlaceReports> }[];
}

/** How long after the last period the as-known view waits for its report. */
const LONGEST_DELAY_DAYS = 92;
/** A new report is repaired in the light of this many, so that the work grows with the history and not with its square. */
const REPORTS_JUDGED = 100;

const firstReport = (views: SignalView[]) =>
  views.flatMap(({ places }) => places).reduce((day, place) => Math.min(day, place.reportDays[0]), Infinity);
const lastReport = (views: SignalView[]) =>
  views
    .flatMap(({ places }) => places)
    .reduce((day, place) => Math.max(day, place.reportDays.at(-1)!), -Infinity);

/** Periods of the slowest signal, tied to its first report so that later ones cannot move them. */
function periodsOf(views: SignalView[], origin: Day, wait: number) {
  const reporting = views.filter(({ places }) => places.length > 0);
  if (reporting.length === 0)
    throw new Refusal('None of the chosen signals has a report by that day. Choose a later day.');
  const step = STEPS.findLast((step) => reporting.some(({ signal }) => storedStep(signal) === step))!;
  const anchor = firstReport(reporting.filter(({ signal }) => storedStep(signal) === step));
  const edges = coveringEdges(
    firstReport(views),
    lastReport(views) + wait,
    step,
    step === 'month' ? endOfMonth(anchor) : anchor,
  );
  return { step, edges: edges.filter((edge) => edge <= origin) };
}

/** Every period as it is known at the origin. */
export function latestReports(view: AsOfView, names: string[]): Reports {
  const views = names.map((name) => view.signal(name));
  const { step, edges } = periodsOf(views, view.origin, 0);
  const days = [...edges.subarray(1)];
  const signals = views.map(({ signal, places }) => ({
    signal,
    places: new Map(
      places.map((place) => [
        place.placeId,
        {
          values: resample(place, signal.kind, edges).value,
          population: new Float64Array(days.length).fill(place.population || NaN),
        },
      ]),
    ),
  }));
  return { step, days, signals };
}

/** For each period, the newest value that had arrived by its end. Nothing that arrives later can alter it. */
export function firstReports(view: AsOfView, names: string[]): Reports {
  const views = names.map((name) => view.signal(name));
  const { step, edges } = periodsOf(views, view.origin, LONGEST_DELAY_DAYS);
  const last = lastReport(views);
  const signals = views.map(({ signal }) => ({ signal, places: new Map<number, PlaceReports>() }));
  const usedUpTo = new Map<PlaceReports, Day>();
  const days: Day[] = [];
  for (const day of edges.subarray(1)) {
    const earlier = view.earlier(day, REPORTS_JUDGED);
    const known = names.map((name) => earlier.signal(name));
    const newest = lastReport(known);
    if (newest === -Infinity) continue;
    known.forEach(({ signal, places }, column) => {
      for (const place of places) {
        const reports = signals[column].places.get(place.placeId) ?? {
          values: new Float64Array(edges.length).fill(NaN),
          population: new Float64Array(edges.length),
        };
        signals[column].places.set(place.placeId, reports);
        reports.population[days.length] = place.population || NaN;
        const end = place.lastDay.at(-1);
        if (end === undefined || end <= (usedUpTo.get(reports) ?? -Infinity)) continue;
        usedUpTo.set(reports, end);
        reports.values[days.length] = resample(place, signal.kind, [addSteps(end, step, -1), end]).value[0];
      }
    });
    days.push(day);
    if (newest >= last) break;
  }
  for (const reports of signals.flatMap(({ places }) => [...places.values()])) {
    reports.values = reports.values.subarray(0, days.length);
    reports.population = reports.population.subarray(0, days.length);
  }
  return { step, days, signals };
}
