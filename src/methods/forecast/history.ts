import { describeDay, weekdayOf, type Day } from '../../domain/day.ts';
import { QUANTILE_LEVELS, type ForecastSettings } from '../../domain/forecast.ts';
import type { SignalKind } from '../../domain/signal.ts';
import { coveringEdges, periodEdges, STEP_DAYS, type Step } from '../../domain/step.ts';
import { listed } from '../../domain/words.ts';
import { median, sum } from '../numerics/summaries.ts';
import type { AsOfView, PlaceSeries } from '../series/as-of.ts';
import { resample } from '../series/resample.ts';
import { weekdayFactors } from './weekdays.ts';

export interface PlaceHistory {
  series: PlaceSeries;
  /** One for each period of the history, free of weekday and month-length effects. NaN is unknown. */
  values: Float64Array;
  /** The period that ends with the place's last report. Its value is known. */
  last: number;
  /** For each horizon, the periods that pass between the last report and its start. */
  leads: number[];
  /** For each horizon, what turns a mean of `values` into the signal's unit. */
  factors: number[];
  /** By their indices in the history. */
  neighbours: number[];
}

/** All places on one grid, in an order that depends on their data and not on their ids. */
export interface History {
  /** The period of the grid, which may be finer or coarser than the forecast's step. */
  period: Step;
  length: number;
  /** The periods in one step, at least 1. */
  width: number;
  horizons: number;
  /** Whether the outcomes are counts of whole cases, and not levels, rates or shares of a longer report. */
  wholeCounts: boolean;
  /** Whether every place has a population. */
  populated: boolean;
  /** Whether any place has a neighbour. */
  mapped: boolean;
  places: PlaceHistory[];
  notes: string[];
}

const YEAR_DAYS = 366;
const MATURE_DAYS = 730;
const MOST_PERIODS = 800;
const RECENT_REPORTS = 12;
/** A weekday with less than this factor is one on which offices are closed, and its report says nothing of the level. */
const CLOSED = 0.15;

const lastDayOf = (series: PlaceSeries): Day => series.lastDay[series.lastDay.length - 1];

/** Read from the reports known at the origin, as the signal's cadence is worked out from later ones too. */
function gridPeriod(places: PlaceSeries[], step: Step): Step {
  const spacings = places.flatMap(({ firstDay, lastDay }) => {
    const recent = [...lastDay.subarray(-RECENT_REPORTS)];
    return recent.map((day, index) => day - (recent[index - 1] ?? firstDay.at(-recent.length)! - 1));
  });
  const spacing = median(spacings);
  if (spacing > 21) return 'month';
  if (spacing > 10) return 'fortnight';
  return step === 'day' && spacing < 4 ? 'day' : 'week';
}

/** Models take 1 for the smallest step of a count. Fractions, such as a share of tests, are rescaled to a mean of 100. */
function unitOf(places: PlaceSeries[]): number {
  let [positive, whole, total] = [0, 0, 0];
  for (const { value } of places) {
    for (let report = Math.max(0, value.length - 100); report < value.length; report++) {
      if (!(value[report] > 0)) continue;
      positive++;
      if (Number.isInteger(value[report])) whole++;
      total += value[report];
    }
  }
  return 2 * whole >= positive ? 1 : Math.min(1, total / positive / 100);
}

/** Forecasts stop at zero, which is wrong for a level such as a winter temperature. One negative value may be a slip. */
function goesBelowZero({ lastDay, value }: PlaceSeries, origin: Day): boolean {
  return value.filter((level, report) => level < 0 && origin - lastDay[report] <= YEAR_DAYS).length > 1;
}

function notesOn(
  all: PlaceSeries[],
  negative: Set<PlaceSeries>,
  current: PlaceSeries[],
  origin: Day,
  period: Step,
): string[] {
  const names = (places: PlaceSeries[]) => listed(places.map(({ name }) => name).sort());
  const lone = all.filter(({ value }) => value.length === 0);
  const silent = all.filter((place) => origin - lastDayOf(place) > YEAR_DAYS);
  const lateAfter = Math.max(21, 2 * STEP_DAYS[period]);
  const late = current.filter((place) => origin - lastDayOf(place) > lateAfter);
  return [
    all.length === 0 && `Nothing had been reported by ${describeDay(origin)}. Choose a later date.`,
    lone.length > 0 && `Not forecast, as new counts need two running totals: ${names(lone)}.`,
    silent.length > 0 && `Not forecast, with no report for over a year: ${names(silent)}.`,
    negative.size > 0 &&
      `Not forecast, as their values go below zero and forecasts cannot: ${names([...negative])}.`,
    late.length > 0 && `Less certain, with no report for over ${Math.floor(lateAfter)} days: ${names(late)}.`,
  ].filter((note) => note !== false);
}

/** A count grows with the length of its period; a level does not. */
function lengthFactor(kind: SignalKind, edges: Int32Array, index: number, period: Step): number {
  return kind === 'level' ? 1 : (edges[index + 1] - edges[index]) / STEP_DAYS[period];
}

export function historyOf(
  view: AsOfView,
  { signal, step, horizons, neighbours = true }: ForecastSettings,
): History {
  const { places: all, signal: described } = view.signal(signal);
  const { kind } = described;
  const negative = new Set(
    kind === 'level' ? all.filter((series) => goesBelowZero(series, view.origin)) : [],
  );
  const current = all
    .filter((series) => view.origin - lastDayOf(series) <= YEAR_DAYS && !negative.has(series))
    .map((series) => ({ series, total: sum(series.value) }))
    .sort((one, other) => other.total - one.total || (one.series.name < other.series.name ? -1 : 1))
    .map(({ series }) => series);
  const period = current.length > 0 ? gridPeriod(current, step) : step;
  const periodDays = STEP_DAYS[period];
  const unit = unitOf(current);
  const latest = current.reduce((day, series) => Math.max(day, lastDayOf(series)), -Infinity);
  const ahead = periodEdges(view.origin, step, 0, horizons);
  const width = STEP_DAYS[step] / periodDays;
  const weekdays = period === 'day' ? weekdayFactors(current) : undefined;

  // Each place's periods end on its own last report, so that none of its latest days is wasted.
  const grids = current.map((series, index) => {
    const weekday = (day: Day) => weekdays?.[index][weekdayOf(day)] ?? 1;
    const lastDay = lastDayOf(series);
    const end = series.lastDay.findLast((day) => day > lastDay - 7 && weekday(day) >= CLOSED) ?? lastDay;
    const behind = Math.round((latest - end) / periodDays);
    const start = Math.max(series.firstDay[0], Math.ceil(latest - MOST_PERIODS * periodDays));
    return { weekday, end, behind, edges: coveringEdges(start, end, period, end) };
  });
  const length = grids.reduce((most, { behind, edges }) => Math.max(most, behind + edges.length - 1), 0);
  const indices = new Map(neighbours ? current.map(({ placeId }, index) => [placeId, index]) : []);
  const places = current.map((series, index): PlaceHistory => {
    const { weekday, end, behind, edges } = grids[index];
    const { value, coverage } = resample(series, kind, edges);
    const values = new Float64Array(length).fill(NaN);
    const last = length - 1 - behind;
    for (let at = 0; at < value.length; at++) {
      const toEnd = value.length - 1 - at;
      const openness = weekday(edges[at + 1]);
      const unknown = (coverage[at] < 0.5 && kind !== 'level') || openness < CLOSED;
      if (unknown && toEnd > 0) continue;
      values[last - toEnd] =
        Math.max(0, value[at]) / (unit * lengthFactor(kind, edges, at, period) * openness);
    }
    const gap = (view.origin - end) / periodDays;
    return {
      series,
      values,
      last,
      neighbours: series.neighbours.flatMap((id) => indices.get(id) ?? []).sort((one, other) => one - other),
      // A step shorter than a period takes its share of the period in which it lies.
      leads: Array.from({ length: horizons }, (_, before) =>
        Math.max(0, gap + before * width + Math.min(0, width - 1) / 2),
      ),
      factors: Array.from(
        { length: horizons },
        (_, before) => unit * lengthFactor(kind, ahead, before, period) * weekday(ahead[before + 1]),
      ),
    };
  });
  const notes = notesOn(all, negative, current, view.origin, period);
  const wholeCounts = kind !== 'level' && unit === 1 && width >= 1;
  const populated = current.every(({ population }) => population);
  const mapped = places.some((place) => place.neighbours.length > 0);
  return {
    period,
    length,
    width: Math.max(1, width),
    horizons,
    wholeCounts,
    populated,
    mapped,
    places,
    notes,
  };
}

export const weeksIn = ({ period }: History, periods: number) => periods * (STEP_DAYS[period] / 7);

/** From 0 with no history to 1 with two years, by when waves have been seen to end and seasons to return. */
export function maturityOf({ length, period }: History): number {
  return Math.min(1, (length * STEP_DAYS[period]) / MATURE_DAYS);
}

/** Lays out the quantiles of each place and horizon (both from 0) as a forecast holds them. */
export function collectQuantiles(
  { places, horizons }: History,
  quantilesOf: (place: number, horizon: number) => ArrayLike<number>,
): Float64Array {
  const quantiles = new Float64Array(places.length * horizons * QUANTILE_LEVELS.length);
  for (let cell = 0; cell < places.length * horizons; cell++)
    quantiles.set(quantilesOf(Math.floor(cell / horizons), cell % horizons), cell * QUANTILE_LEVELS.length);
  return quantiles;
}
