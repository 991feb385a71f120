import { describeDay, type Day } from '../../domain/day.ts';
import { countedOnce } from '../../domain/place.ts';
import { isMeasurement } from '../../domain/signal.ts';
import type { Step } from '../../domain/step.ts';
import type { SeriesOverview } from '../../domain/views.ts';
import { counted, describeChange, formatNumber } from '../../domain/words.ts';
import type { SignalView } from './as-of.ts';
import { placesByName, seriesTable } from './table.ts';

const WEATHER = /(?<!\p{L})(temp(erature)?|humidity|wind|rain(fall)?|precip\p{L}*)(?!\p{L})/iu;

/** A table states no unit, so a level adds up over places only if it counts whole things, such as beds. */
function isAveraged({ signal, places }: SignalView): boolean {
  if (signal.kind !== 'level') return isMeasurement(signal);
  return (
    isMeasurement(signal) ||
    WEATHER.test(signal.name) ||
    !places.every(({ value }) => value.every(Number.isInteger))
  );
}

function headlineOf(overview: Omit<SeriesOverview, 'headline'>, lastReport: Day): string {
  const { signal, step, places: all, days, values, total, averaged } = overview;
  const period = total.findLastIndex((value) => !Number.isNaN(value));
  if (period < 0) return `No whole ${step} of ${signal.name} is known yet.`;
  const places = countedOnce(
    all.map(({ name, holdsOthers }, index) => ({
      name,
      holdsOthers,
      latest: values[index * days.length + period],
      before: period > 0 ? values[index * days.length + period - 1] : NaN,
    })),
  );
  const known = places.filter(({ latest }) => !Number.isNaN(latest));
  // A level is known before its period ends.
  const lastDay = describeDay(Math.min(days[period], lastReport));
  const when = step === 'day' ? `On ${lastDay}` : `In the ${step} to ${lastDay}`;
  const who =
    known.length === places.length
      ? counted(places.length, 'place')
      : `${known.length} of ${places.length} places`;
  const amount = averaged
    ? `${signal.name} averaged ${`${formatNumber(total[period])} ${signal.unit}`.trim()} over ${who}`
    : signal.kind === 'level'
      ? `${signal.name} stood at ${formatNumber(total[period])} in ${who}${known.length > 1 ? ' together' : ''}`
      : `${who} reported ${formatNumber(total[period])} ${signal.name}`;

  // Only places known in both periods are compared, so that a late report does not look like a fall.
  const both = known.filter(({ before }) => !Number.isNaN(before));
  const sum = (field: 'latest' | 'before') => both.reduce((held, place) => held + place[field], 0);
  const among = both.length < places.length ? ' in the places known for both' : '';
  const change =
    sum('before') > 0 ? `, ${describeChange(sum('latest') / sum('before'))} the ${step} before${among}` : '';
  const highest = known.reduce((best, place) => (place.latest > best.latest ? place : best));
  const leader =
    known.length > 1 && highest.latest > 0
      ? ` ${highest.name} was highest, with ${formatNumber(highest.latest)}.`
      : '';
  return `${when}, ${amount}${change}.${leader}`;
}

export function seriesOverview(view: SignalView, step: Step): SeriesOverview {
  const table = seriesTable(view, step);
  const { days, values } = table;
  const reports = new Uint8Array(values.length);
  const sums = new Float64Array(days.length);
  const knownPlaces = new Int32Array(days.length);
  placesByName(view).forEach(({ reportDays, holdsOthers }, place) => {
    let report = 0;
    for (let period = 0; period < days.length; period++) {
      const cell = place * days.length + period;
      for (; report < reportDays.length && reportDays[report] <= days[period]; report++) reports[cell]++;
      if (holdsOthers || Number.isNaN(values[cell])) continue;
      sums[period] += values[cell];
      knownPlaces[period]++;
    }
  });
  const averaged = isAveraged(view);
  const total = sums.map((sum, period) => {
    if (knownPlaces[period] === 0) return NaN;
    return averaged ? sum / knownPlaces[period] : sum;
  });
  const overview = { ...table, reports, total, averaged, knownPlaces, repairs: view.repairs };
  const lastReport = view.places.reduce(
    (last, { reportDays }) => Math.max(last, reportDays.at(-1)!),
    -Infinity,
  );
  return { ...overview, headline: headlineOf(overview, lastReport) };
}
