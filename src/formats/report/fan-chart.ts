import { centralInterval, quantilesAt } from '../../domain/forecast.ts';
import { isMeasurement } from '../../domain/signal.ts';
import type { ForecastView, SeriesTable } from '../../domain/views.ts';
import type { Markup } from './markup.ts';
import { timeChart } from './time-chart.ts';

const SHOWN_PERIODS = 20;

export function unitOf({ signal, step }: SeriesTable): string {
  if (isMeasurement(signal)) return `${signal.name}, ${signal.unit}`;
  return signal.kind === 'level' ? signal.name : `${signal.name} per ${step}`;
}

/** One place's recent reports and its forecast; `row` is its place in the observed table. */
export function fanChart(
  { forecast, targetDays, observed }: ForecastView,
  row: number,
  wide: boolean,
  title?: string,
): Markup {
  const { days, values } = observed;
  const place = observed.places[row];
  const reported = Array.from(days, (day, period) => ({ day, value: values[row * days.length + period] }))
    .filter(({ day }) => day <= forecast.origin)
    .slice(-SHOWN_PERIODS);
  const index = forecast.placeIds.indexOf(place.id);
  // The fan opens from the last report, which gives it a width even with one horizon.
  const start = reported
    .filter(({ day, value }) => day === forecast.origin && !Number.isNaN(value))
    .map(({ day, value }) => ({ day, low: value, median: value, high: value }));
  const bands = ([95, 50] as const).map((percent) => [
    ...start,
    ...targetDays.map((day, horizon) => ({
      day,
      ...centralInterval(quantilesAt(forecast, index, horizon + 1), percent),
    })),
  ]);
  const median = bands[0].map(({ day, median }) => ({ day, value: median }));
  return timeChart({
    title: title ?? place.name,
    unit: unitOf(observed),
    wide,
    bands,
    lines: { median, reported },
  });
}
