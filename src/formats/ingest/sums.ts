import { nameKey } from '../../domain/names.ts';
import type { Place, PlaceLabel } from '../../domain/place.ts';
import type { Reports } from './reports.ts';

/** Smaller counts often add up by chance. */
const TELLING_COUNT = 10;
const TELLING_DATES = 3;

const totalOf = ({ values: [values] }: Reports) => values.reduce((total, value) => total + (value || 0), 0);

/** The sum of the places' first values, by last day. */
function sumsByDay(places: Reports[]): Map<number, number> {
  const sums = new Map<number, number>();
  for (const { lastDay, values } of places)
    lastDay.forEach((day, report) => sums.set(day, (sums.get(day) ?? 0) + (values[0][report] || 0)));
  return sums;
}

/**
 * A place such as "US" among its states. Its first value is within 1% of the sum of `fewest` or more others' on nearly all
 * dates, and equals it exactly on enough of them to rule out chance.
 */
function findSumOfOthers(places: Reports[], fewest: number): Reports | undefined {
  if (places.length <= fewest) return undefined;
  const totals = places.map(totalOf);
  const index = totals.reduce((best, own, index) => (own > totals[best] ? index : best), 0);
  const sums = sumsByDay(places);
  const largest = places[index];
  const [values] = largest.values;
  const telling = [...values.keys()].filter((report) => values[report] >= TELLING_COUNT);
  const excess = (report: number) => Math.abs(sums.get(largest.lastDay[report])! / values[report] - 2);
  const near = telling.filter((report) => excess(report) <= 0.01);
  const exact = near.filter((report) => excess(report) === 0);
  const beyondChance =
    exact.length >= TELLING_DATES || exact.some((report) => values[report] >= 200 && places.length > 6);
  return beyondChance && near.length >= 0.9 * telling.length ? largest : undefined;
}

/**
 * Provinces that head their districts in one column, as in a pivot table: on every date, each is exactly the sum of the
 * places that follow it. Nearly all the places must fall into such groups, and one group must rule out chance.
 */
function findSubtotals(places: Reports[]): Reports[] {
  const totals = places.map(totalOf);
  let running = 0;
  const through = totals.map((total) => (running += total));
  const lastWith = new Map(through.map((sum, index) => [sum, index]));
  const found: { whole: Reports; isTelling: boolean; size: number }[] = [];
  for (let index = 0; index < places.length; index++) {
    const last = lastWith.get(through[index] + totals[index]) ?? index;
    if (totals[index] <= 0 || last <= index) continue;
    const whole = places[index];
    const parts = places.slice(index + 1, last + 1);
    const [values] = whole.values;
    // Most rows that match by chance fail on their first date.
    const first = parts.reduce(
      (sum, part) => sum + (part.values[0][part.lastDay.indexOf(whole.lastDay[0])] || 0),
      0,
    );
    if (first !== (values[0] || 0)) continue;
    const sums = sumsByDay(parts);
    if (!whole.lastDay.every((day, report) => (sums.get(day) ?? 0) === (values[report] || 0))) continue;
    const telling = new Set(values.filter((value) => value >= TELLING_COUNT));
    const several = parts.filter((part) => totalOf(part) > 0).length > 1;
    found.push({ whole, size: 1 + parts.length, isTelling: several && telling.size >= TELLING_DATES });
    index = last;
  }
  const grouped = found.reduce((count, { size }) => count + size, 0);
  const isPattern = found.length > 1 && grouped >= 0.8 * places.length;
  return isPattern && found.some(({ isTelling }) => isTelling) ? found.map(({ whole }) => whole) : [];
}

/** The labels whose values only add up others': the whole file's, or a province's among its districts. */
export function findSums(reports: Reports[], placeOf: Map<PlaceLabel, Place>): PlaceLabel[] {
  const labelsOf = Map.groupBy(placeOf.keys(), (label) => placeOf.get(label));
  const labelsIn = (sum?: Reports) => labelsOf.get(sum?.place) ?? [];
  const named = [...Map.groupBy(reports, ({ place }) => place.parentId).values()]
    .flatMap((districts) => labelsIn(findSumOfOthers(districts, 2)))
    .filter(({ name, parent }) => parent !== null && nameKey(name) === nameKey(parent));
  const [above, below] = [reports, reports.toReversed()].map(findSubtotals);
  const provinces = named.concat((below.length > above.length ? below : above).flatMap(labelsIn));
  const summing = new Set(provinces.map((label) => placeOf.get(label)));
  const others = reports.filter(({ place }) => !summing.has(place));
  return provinces.concat(labelsIn(findSumOfOthers(others, 3)));
}
