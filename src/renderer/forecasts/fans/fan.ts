import type { Day } from '../../../domain/day.ts';
import { QUANTILE_LEVELS, quantilesAt, type Forecast } from '../../../domain/forecast.ts';
import { RATE_BASE } from '../../../domain/place.ts';
import { addSteps, type Step } from '../../../domain/step.ts';
import type { ForecastView, PlaceLabel, SeriesTable } from '../../../domain/views.ts';
import { compareNames } from '../../../domain/words.ts';

/** The forecast for the period that ends on `day`. */
export interface FanPoint {
  day: Day;
  low95: number;
  low50: number;
  median: number;
  high50: number;
  high95: number;
}

export interface Report {
  day: Day;
  /** Null where unknown. */
  value: number | null;
}

/** One place's forecast, as counts or as rates. */
export interface PlaceFan {
  place: PlaceLabel;
  points: FanPoint[];
  /** Read only for the places drawn, which may be a few of a thousand. */
  reports(): Report[];
}

export function fanPoints(forecast: Forecast, placeIndex: number, step: Step, scale = 1): FanPoint[] {
  return Array.from({ length: forecast.horizons }, (_, index) => {
    const quantiles = quantilesAt(forecast, placeIndex, index + 1);
    const at = (level: number) => scale * quantiles[QUANTILE_LEVELS.indexOf(level)];
    const day = addSteps(forecast.origin, step, index + 1);
    return { day, low95: at(0.025), low50: at(0.25), median: at(0.5), high50: at(0.75), high95: at(0.975) };
  });
}

export function reportsAt({ days, values }: SeriesTable, row: number, scale = 1): Report[] {
  return Array.from(days, (day, period) => {
    const value = values[row * days.length + period];
    return { day, value: Number.isNaN(value) ? null : scale * value };
  });
}

/** The places forecast, by name. As rates, only those with a population. */
export function fansOf({ forecast, observed }: ForecastView, inRates: boolean): PlaceFan[] {
  const indexOf = new Map(Array.from(forecast.placeIds, (id, index) => [id, index]));
  return observed.places.flatMap((place, row) => {
    const index = indexOf.get(place.id);
    const scale = inRates ? place.population && RATE_BASE / place.population : 1;
    if (index === undefined || !scale) return [];
    const points = fanPoints(forecast, index, observed.step, scale);
    return { place, points, reports: () => reportsAt(observed, row, scale) };
  });
}

const change = ({ points }: PlaceFan) => points[points.length - 1].median - points[0].median;

export const FAN_ORDERS = {
  highest: {
    label: 'Highest first',
    compare: (a, b) => b.points[0].median - a.points[0].median || b.points[0].high95 - a.points[0].high95,
  },
  rising: { label: 'Rising most first', compare: (a, b) => change(b) - change(a) },
  name: { label: 'By name', compare: (a, b) => compareNames(a.place.name, b.place.name) },
} satisfies Record<string, { label: string; compare(a: PlaceFan, b: PlaceFan): number }>;
