import type { Day } from '../../domain/day.ts';
import { populationOn, type Place } from '../../domain/place.ts';
import { isMeasurement, type Series, type Signal } from '../../domain/signal.ts';
import { resample } from './resample.ts';

export interface Part {
  placeId: number;
  reports: Series;
}

/** Parts that report one after the other, never together, are one place renamed: their reports are joined end to end. */
export function reportsOfParts(parts: Part[]): Part[] {
  const strands: Part[] = [];
  for (const part of parts.toSorted((one, other) => one.reports.lastDay[0] - other.reports.lastDay[0])) {
    const earlier = strands.find(({ reports }) => reports.lastDay.at(-1)! < part.reports.firstDay[0]);
    if (!earlier) {
      strands.push({ ...part });
      continue;
    }
    earlier.reports = {
      firstDay: Int32Array.from([...earlier.reports.firstDay, ...part.reports.firstDay]),
      lastDay: Int32Array.from([...earlier.reports.lastDay, ...part.reports.lastDay]),
      value: Float64Array.from([...earlier.reports.value, ...part.reports.value]),
    };
  }
  return strands;
}

/** A part adds nothing before its first report. After that, the sum is unknown wherever any part is. */
export function sumOfParts(parts: Series[], signal: Signal): Series {
  if (parts.length === 1) return parts[0];
  const started = parts.filter((part) => part.value.length > 0);
  const edges = Int32Array.from(
    new Set(started.flatMap((part) => [...part.lastDay, ...part.firstDay.map((day) => day - 1)])),
  ).sort();
  const sums = new Float64Array(Math.max(0, edges.length - 1));
  for (const part of started) {
    resample(part, signal.kind, edges).value.forEach((value, period) => {
      if (edges[period + 1] >= part.firstDay[0])
        sums[period] += value / (isMeasurement(signal) ? started.length : 1);
    });
  }
  const known = Int32Array.from(sums.keys()).filter((period) => !Number.isNaN(sums[period]));
  return {
    firstDay: known.map((period) => edges[period] + 1),
    lastDay: known.map((period) => edges[period + 1]),
    value: Float64Array.from(known, (period) => sums[period]),
  };
}

/**
 * The population behind a merged place's counts. A place that does not report is the whole of its parts, so its own
 * figure holds; otherwise the reporting parts' figures add up; failing that, whatever figure stands for the whole.
 */
export function populationOfParts(
  place: Place,
  members: Place[],
  reporting: Place[],
  origin: Day,
): number | undefined {
  const own = populationOn(place, origin);
  if (own !== undefined && !reporting.includes(place)) return own;
  const sum = (places: Place[]) =>
    places.reduce((total, part) => total + (populationOn(part, origin) ?? NaN), 0) || undefined;
  return sum(reporting) ?? own ?? sum(members.filter((member) => !reporting.includes(member)));
}
