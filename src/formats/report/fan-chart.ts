import { describeDay } from '../../domain/day.ts';
import { centralInterval, quantilesAt } from '../../domain/forecast.ts';
import type { ForecastView } from '../../domain/views.ts';
import { formatNumber } from '../../domain/words.ts';
import { markup, type Markup } from './markup.ts';

const SHOWN_PERIODS = 20;
const [LEFT, RIGHT, TOP, BOTTOM] = [48, 292, 10, 130];

/** One place's recent reports and its forecast as a small SVG; `row` is its place in the observed table. */
export function fanChart({ forecast, targetDays, observed }: ForecastView, row: number): Markup {
  const { days, values } = observed;
  const place = observed.places[row];
  const past = Array.from(days, (day, period) => ({ day, value: values[row * days.length + period] }))
    .filter(({ day }) => day <= forecast.origin)
    .slice(-SHOWN_PERIODS);
  const index = forecast.placeIds.indexOf(place.id);
  const intervals = (percent: 50 | 95) =>
    targetDays.map((day, horizon) => ({
      day,
      ...centralInterval(quantilesAt(forecast, index, horizon + 1), percent),
    }));
  const [inner, outer] = [intervals(50), intervals(95)];

  const firstDay = past[0]?.day ?? forecast.origin;
  const lastDay = targetDays.at(-1)!;
  const highest = Math.max(...past.map(({ value }) => value || 0), ...outer.map(({ high }) => high)) || 1;
  const roundTo = 10 ** Math.floor(Math.log10(highest)) / 2.5;
  const ceiling = Math.ceil(highest / roundTo) * roundTo;
  const x = (day: number) => (LEFT + ((RIGHT - LEFT) * (day - firstDay)) / (lastDay - firstDay)).toFixed(1);
  const y = (value: number) => (BOTTOM - ((BOTTOM - TOP) * value) / ceiling).toFixed(1);
  const band = (ends: typeof inner) =>
    [
      ...ends.map(({ day, high }) => `${x(day)},${y(high)}`),
      ...ends.toReversed().map(({ day, low }) => `${x(day)},${y(low)}`),
    ].join(' ');
  // An unknown period breaks the line; "h0" leaves a dot where a report stands alone.
  const line = (points: typeof past) =>
    points
      .map(({ day, value }, position) => {
        if (Number.isNaN(value)) return '';
        return Number.isFinite(points[position - 1]?.value)
          ? `L${x(day)},${y(value)}`
          : `M${x(day)},${y(value)}h0`;
      })
      .join('');

  const gridLines = [0, ceiling / 2, ceiling].map(
    (value) =>
      markup`<path class="grid" d="M${LEFT},${y(value)}H${RIGHT}"/><text x="${LEFT - 5}" y="${y(value)}" dy="3" text-anchor="end">${formatNumber(value)}</text>`,
  );
  return markup`<figure><figcaption><bdi>${place.name}</bdi></figcaption>
<svg viewBox="0 0 300 150" role="img" aria-label="Reports and forecast for ${place.name}">${gridLines}
<polygon class="band" points="${band(outer)}"/><polygon class="band" points="${band(inner)}"/>
<path class="reported" d="${line(past)}"/><path class="median" d="${line(inner.map(({ day, median }) => ({ day, value: median })))}"/>
<text x="${LEFT}" y="145">${describeDay(firstDay)}</text><text x="${RIGHT}" y="145" text-anchor="end">${describeDay(lastDay)}</text>
</svg></figure>`;
}
