import { describeDay } from '../../domain/day.ts';
import { centralInterval, quantilesAt, type Forecast } from '../../domain/forecast.ts';
import { countedOnce } from '../../domain/place.ts';
import { addSteps } from '../../domain/step.ts';
import type { SeriesTable } from '../../domain/views.ts';
import { counted, describeChange, formatNumber, listed } from '../../domain/words.ts';

/** A median this many times the latest value, and at least this much above it, is called a rise. */
const RISE_RATIO = 1.2;
const SMALLEST_RISE = 3;

/** A forecast in words: how much, where most, and where it rises. */
export function describeOutlook(forecast: Forecast, observed: SeriesTable): string {
  const { signal, step, days, values } = observed;
  const rows = new Map(observed.places.map((place, row) => [place.id, row]));
  const periodsKnown = days.findLastIndex((day) => day <= forecast.origin) + 1;
  const forecasted = Array.from(forecast.placeIds, (placeId, index) => {
    const row = rows.get(placeId)!;
    const history = values.subarray(row * days.length, row * days.length + periodsKnown);
    return {
      ...observed.places[row],
      latest: history.findLast((value) => !Number.isNaN(value)) ?? NaN,
      isLate: Number.isNaN(history.at(-1)),
      next: centralInterval(quantilesAt(forecast, index, 1), 95),
      last: centralInterval(quantilesAt(forecast, index, forecast.horizons), 95),
    };
  });
  const places = countedOnce(forecasted);
  const endOf = (horizon: number) => describeDay(addSteps(forecast.origin, step, horizon));
  const when = step === 'day' ? `On ${endOf(1)}` : `In the ${step} to ${endOf(1)}`;
  const highest = places.reduce((best, place) => (place.next.median > best.next.median ? place : best));
  const { median, low, high } = highest.next;
  const figure = `about ${formatNumber(median)} (95% interval ${formatNumber(low)} to ${formatNumber(high)})`;

  const sentences: string[] = [];
  if (places.length === 1) {
    sentences.push(`${when}, the forecast of ${signal.name} in ${highest.name} is ${figure}.`);
  } else if (signal.kind === 'level') {
    sentences.push(`${when}, ${signal.name} should be highest in ${highest.name}, at ${figure}.`);
  } else {
    const all = forecast.whole && centralInterval(forecast.whole, 95);
    const total = all?.median ?? places.reduce((sum, place) => sum + place.next.median, 0);
    const range = all ? ` (95% interval ${formatNumber(all.low)} to ${formatNumber(all.high)})` : '';
    const latest = places.reduce((sum, place) => sum + place.latest, 0);
    const basis = places.some(({ isLate }) => isLate)
      ? `the sum of each one's last known ${step}`
      : `the latest reported ${step}`;
    const change = latest > 0 ? `, ${describeChange(total / latest)} ${basis}` : '';
    sentences.push(
      `${when}, the forecasts for ${counted(places.length, 'place')} add up to about ${formatNumber(total)} ${signal.name}${range}${change}.`,
    );
    const doubt = highest.isLate ? `, whose latest ${step} is unknown` : '';
    if (median > 0) sentences.push(`The highest is for ${highest.name}${doubt}: ${figure}.`);
  }
  const smallestRise = signal.kind === 'level' ? 0 : SMALLEST_RISE;
  const rising = places
    .filter(({ latest, last }) => last.median > Math.max(RISE_RATIO * latest, latest + smallestRise))
    .sort((one, other) => other.last.median - other.latest - (one.last.median - one.latest))
    .map(({ name }) => name);
  if (rising.length > 0)
    sentences.push(`By ${endOf(forecast.horizons)}, a rise is expected in ${listed(rising, 4)}.`);
  return sentences.join(' ');
}
