import { QUANTILE_LEVELS, quantilesAt, withWholeArea } from '../../domain/forecast.ts';
import { WHOLE_AREA, WHOLE_AREA_ID, type Place } from '../../domain/place.ts';
import type { ForecastView } from '../../domain/views.ts';

/** A forecast with what other systems need to know about it. */
export interface ForecastExport {
  view: ForecastView;
  /** The project's places, for their codes. */
  places: readonly Place[];
  simulated: boolean;
}

/** The median and the ends of the central intervals. Keys serve as HXL attributes and as GeoJSON property names. */
export const SUMMARY_QUANTILES = [
  { level: 0.5, key: 'median', title: 'Median' },
  { level: 0.25, key: 'low50', title: 'Low 50' },
  { level: 0.75, key: 'high50', title: 'High 50' },
  { level: 0.1, key: 'low80', title: 'Low 80' },
  { level: 0.9, key: 'high80', title: 'High 80' },
  { level: 0.025, key: 'low95', title: 'Low 95' },
  { level: 0.975, key: 'high95', title: 'High 95' },
];

/** Each horizon's days. */
export function forecastPeriods({ forecast, targetDays }: ForecastView) {
  return targetDays.map((lastDay, index) => ({
    horizon: index + 1,
    firstDay: (targetDays[index - 1] ?? forecast.origin) + 1,
    lastDay,
  }));
}

/** The places forecast, by name, and then the whole area if it has a forecast. */
export function forecastLocations({ view, places }: ForecastExport) {
  const forecast = withWholeArea(view.forecast);
  const indexOf = new Map(Array.from(forecast.placeIds, (id, index) => [id, index]));
  const codesOf = new Map(places.map(({ id, codes }) => [id, codes]));
  return [...view.observed.places, { id: WHOLE_AREA_ID, name: WHOLE_AREA }]
    .filter(({ id }) => indexOf.has(id))
    .map(({ id, name }) => ({
      id,
      name,
      codes: codesOf.get(id) ?? [],
      /** To six decimals, which is never written with an exponent. */
      quantile: (horizon: number, level: number) =>
        Number(quantilesAt(forecast, indexOf.get(id)!, horizon)[QUANTILE_LEVELS.indexOf(level)].toFixed(6)),
    }));
}

export function signalTitle({ view, simulated }: ForecastExport): string {
  const { name, unit } = view.observed.signal;
  return `${name}${unit && ` (${unit})`}${simulated ? ' (simulated)' : ''}`;
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
