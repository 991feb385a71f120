import type { Day } from '../../domain/day.ts';
import type { Population } from '../../domain/place.ts';
import type { Observations, Series } from '../../domain/signal.ts';
import type { Reports } from './reports.ts';

/** What a file's series adds to what a project holds of it. */
export interface Update {
  observations: Observations;
  /** Those that replace an earlier value. */
  revisions: { day: Day; before: number; after: number }[];
}

/** A first value is known at its period's end, and a revision on the issue date. A value that the project held by then adds nothing. */
export function updateOf(series: Series, stored: Observations | undefined, issued: Day): Update {
  if (!stored) return { observations: { ...series, knownDay: series.lastDay }, revisions: [] };
  const knownDay = series.lastDay.slice();
  const isNews = new Uint8Array(knownDay.length);
  const revisions: Update['revisions'] = [];
  let next = 0;
  series.lastDay.forEach((day, report) => {
    let held = -1;
    for (; next < stored.lastDay.length && stored.lastDay[next] <= day; next++) {
      if (stored.lastDay[next] === day && stored.knownDay[next] <= Math.max(day, issued)) held = next;
    }
    if (
      held >= 0 &&
      stored.value[held] === series.value[report] &&
      stored.firstDay[held] === series.firstDay[report]
    )
      return;
    isNews[report] = 1;
    if (held < 0) return;
    knownDay[report] = Math.max(day, issued);
    revisions.push({ day, before: stored.value[held], after: series.value[report] });
  });
  const keep = (_: number, report: number) => isNews[report] === 1;
  const { firstDay, lastDay, value } = series;
  return {
    observations: {
      firstDay: firstDay.filter(keep),
      lastDay: lastDay.filter(keep),
      knownDay: knownDay.filter(keep),
      value: value.filter(keep),
    },
    revisions,
  };
}

/** The periods of both series in order; where both have one that ends on the same day, the newer holds. */
export function overlaid(older: Series | undefined, newer: Series): Series {
  if (!older) return newer;
  const latest = new Map<Day, [Day, number]>();
  for (const { firstDay, lastDay, value } of [older, newer]) {
    lastDay.forEach((day, index) => latest.set(day, [firstDay[index], value[index]]));
  }
  const lastDay = Int32Array.from(latest.keys()).sort();
  return {
    firstDay: lastDay.map((day) => latest.get(day)![0]),
    lastDay,
    value: Float64Array.from(lastDay, (day) => latest.get(day)![1]),
  };
}

/** The index of the first period that shares days with the one before it, or -1. */
export function firstOverlap({ firstDay, lastDay }: Series): number {
  return firstDay.findIndex((day, index) => index > 0 && day <= lastDay[index - 1]);
}

/**
 * The figures that a place gains: each one that differs from the one before. The first is left undated, and so holds for
 * earlier days too, unless it comes from a dated population table and the place has a figure already.
 */
export function populationChanges(
  { place, firstDay }: Reports,
  people: Float64Array,
  keepDates: boolean,
): Population[] {
  const figures: Population[] = [];
  people.forEach((value, report) => {
    if (!Number.isNaN(value) && value !== figures.at(-1)?.people)
      figures.push({ day: firstDay[report], people: value });
  });
  const [first] = place.populations;
  if (figures.length > 0 && (!keepDates || !first || first.people === figures[0].people))
    figures[0].day = null;
  const held = new Map(place.populations.map(({ day, people }) => [day, people]));
  return figures.filter(({ day, people }) => held.get(day) !== people);
}
