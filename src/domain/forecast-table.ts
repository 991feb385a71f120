import { describeDay } from './day.ts';
import { centralInterval, quantilesAt } from './forecast.ts';
import type { ForecastView } from './views.ts';
import { viewWithWholeArea } from './whole-area.ts';
import { formatNumber } from './words.ts';

/** Each place's median and 95% interval as text, at up to four horizons from the first to the last. */
export function forecastTable(view: ForecastView): {
  headers: string[];
  rows: string[][];
} {
  const { forecast, targetDays, observed } = viewWithWholeArea(view);
  const horizons = [
    ...new Set([0, 1, 2, 3].map((part) => 1 + Math.round((part * (forecast.horizons - 1)) / 3))),
  ];
  const shown = (value: number) => formatNumber(observed.signal.kind === 'level' ? value : Math.round(value));
  return {
    headers: ['Place', ...horizons.map((horizon) => describeDay(targetDays[horizon - 1]))],
    rows: observed.places.map(({ id, name }) => [
      name,
      ...horizons.map((horizon) => {
        const { low, median, high } = centralInterval(
          quantilesAt(forecast, forecast.placeIds.indexOf(id), horizon),
          95,
        );
        return `${shown(median)} (${shown(low)} to ${shown(high)})`;
      }),
    ]),
  };
}
