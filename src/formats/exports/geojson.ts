import type { Boundary } from '../../domain/boundary.ts';
import { formatDay } from '../../domain/day.ts';
import { shownPlaceIds } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import {
  forecastLocations,
  forecastPeriods,
  signalTitle,
  SUMMARY_QUANTILES,
  type ForecastExport,
} from './forecast-rows.ts';

/** By the sign of the shoelace sum. */
function isClockwise(ring: number[][]): boolean {
  let sum = 0;
  for (let index = 1; index < ring.length; index++)
    sum += (ring[index][0] - ring[index - 1][0]) * (ring[index][1] + ring[index - 1][1]);
  return sum > 0;
}

/** RFC 7946, 3.1.6: outer rings run counterclockwise and holes clockwise. */
function rightHanded(boundary: Boundary): Boundary {
  return boundary.map((rings) =>
    rings.map((ring, index) => (isClockwise(ring) === index > 0 ? ring : ring.toReversed())),
  );
}

/** One feature for each place, with flat properties, which map software can colour by. */
export function forecastGeoJson(source: ForecastExport, boundaries: Map<number, Boundary>): string {
  const { forecast, observed } = source.view;
  const shownAs = shownPlaceIds(source.places);
  const parts = Map.groupBy(boundaries, ([id]) => shownAs.get(id));
  const periods = forecastPeriods(source.view);
  const features = forecastLocations(source).map(({ id, name, codes, quantile }) => {
    const boundary = parts.get(id)?.flatMap(([, part]) => part);
    const numbers = periods.flatMap(({ horizon, firstDay, lastDay }): [string, string | number][] => [
      [`start_${horizon}`, formatDay(firstDay)],
      [`end_${horizon}`, formatDay(lastDay)],
      ...SUMMARY_QUANTILES.map(({ key, level }): [string, number] => [
        `${key}_${horizon}`,
        quantile(horizon, level),
      ]),
    ]);
    return {
      type: 'Feature',
      properties: {
        name,
        code: codes[0] ?? null,
        signal: signalTitle(source),
        model: forecast.model,
        origin: formatDay(forecast.origin),
        step: observed.step,
        ...Object.fromEntries(numbers),
      },
      geometry: boundary ? { type: 'MultiPolygon', coordinates: rightHanded(boundary) } : null,
    };
  });
  if (features.every(({ geometry }) => geometry === null)) {
    throw new Refusal(
      'GeoJSON needs the outlines of places, and none of these has one. Import a boundary file first, or choose another format.',
    );
  }
  return `${JSON.stringify({ type: 'FeatureCollection', features })}\n`;
}
