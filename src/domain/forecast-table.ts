import { describeDay } from './day.ts';
import { centralInterval, quantilesAt } from './forecast.ts';
import type { ForecastView, SeriesTable } from './views.ts';
import { viewWithWholeArea } from './whole-area.ts';
import { formatNumber } from './words.ts';

/** Counts are shown as whole numbers. Levels are not, nor are small fractions, such as metres of rain, which would read 0. */
export function showsWholeNumbers({ signal, values }: SeriesTable): boolean {
  if (signal.kind === 'level') return false;
  return values.some((value) => value >= 10) || !values.some((value) => value % 1 > 0);
}

/** Each place's median and 95% interval as text, at up to four horizons from the first to the last. */
export function forecastTable(view: ForecastView): {
  headers: string[];
  rows: string[][];
} {
  const { forecast, targetDays, observed } = viewWithWholeArea(view);
  const horizons = [
    ...new Set([0, 1, 2, 3].map((part) => 1 + Math.round((part * (forecast.horizons - 1)) / 3))),
  ];
  const whole = showsWholeNumbers(view.observed);
  const shown = (value: number) => formatNumber(whole ? Math.round(value) : value);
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
