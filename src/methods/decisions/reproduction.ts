import gammaincinv from '@stdlib/math-base-special-gammaincinv';
import { describeDay } from '../../domain/day.ts';
import {
  describeEstimate,
  RECENT_DAYS,
  serialIntervalOf,
  type PlaceReproduction,
  type Reproduction,
  type ReproductionView,
  type SerialInterval,
} from '../../domain/decisions.ts';
import { countedOnce, WHOLE_AREA } from '../../domain/place.ts';
import { forecastStep } from '../../domain/signal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { counted, listed } from '../../domain/words.ts';
import { sum } from '../numerics/summaries.ts';
import type { SignalView } from '../series/as-of.ts';
import { placesByName, tableEdges } from '../series/table.ts';
import { dailyCounts } from './daily-counts.ts';
import { serialWeights } from './serial-interval.ts';

/** A gamma with mean 5 and standard deviation 5. */
const PRIOR = { shape: 1, rate: 0.2 };
/** With fewer, the posterior's coefficient of variation nears 0.3 and the prior shows. */
const LEAST_CASES = 12;
/** With less, the cases came from elsewhere, and R would be the prior's. */
const LEAST_INFECTIOUSNESS = 2;
/** The share of the serial interval that must fall on known days. */
const LEAST_HISTORY = 0.9;

/** One window's sums; NaN where unknown. */
interface Evidence {
  cases: number;
  infectiousness: number;
}

/** Λ(t) = Σ w(s) I(t − s), scaled up for the few days that are unknown. */
function infectiousnessOf(daily: Float64Array, weights: number[]): Float64Array {
  const infectiousness = new Float64Array(daily.length);
  for (let day = 0; day < daily.length; day++) {
    let total = 0;
    let known = 0;
    for (let lag = Math.min(day, weights.length - 1); lag > 0; lag--) {
      if (Number.isNaN(daily[day - lag])) continue;
      total += weights[lag] * daily[day - lag];
      known += weights[lag];
    }
    infectiousness[day] = known >= LEAST_HISTORY ? total / known : NaN;
  }
  return infectiousness;
}

/** Over the places that have both sums, so that one that joins or lapses does not look like a change. */
function pooled(parts: Evidence[]): Evidence {
  const reported = parts.filter(({ cases }) => !Number.isNaN(cases));
  const known = reported.filter(({ infectiousness }) => !Number.isNaN(infectiousness));
  const total = (of: Evidence[], field: keyof Evidence) =>
    of.length > 0 ? sum(of.map((part) => part[field])) : NaN;
  return {
    cases: total(known.length > 0 ? known : reported, 'cases'),
    infectiousness: total(known, 'infectiousness'),
  };
}

/** R ~ Gamma(a + ΣI, rate b + ΣΛ). `unitQuantiles` remembers the quantiles at rate 1, since counts recur. */
function estimateOf(
  { cases, infectiousness }: Evidence,
  unitQuantiles: Map<number, number[]>,
): Reproduction['estimate'] {
  if (Number.isNaN(cases)) return 'unknown';
  if (Number.isNaN(infectiousness)) return 'short-history';
  if (Math.round(cases) < LEAST_CASES || infectiousness < LEAST_INFECTIOUSNESS) return 'few-cases';
  // A count that was shared among days and added up again has a rounding error.
  const count = Math.round(cases * 1e6) / 1e6;
  let unit = unitQuantiles.get(count);
  if (!unit) {
    unit = [0.025, 0.5, 0.975].map((level) => gammaincinv(level, PRIOR.shape + count));
    unitQuantiles.set(count, unit);
  }
  const rate = PRIOR.rate + infectiousness;
  return { low: unit[0] / rate, median: unit[1] / rate, high: unit[2] / rate };
}

function findingOf({ latest }: PlaceReproduction, places: PlaceReproduction[], step: string): string {
  const { estimate, day } = latest;
  const when = `the ${step} to ${describeDay(day)}`;
  if (typeof estimate === 'string')
    return `There is no reproduction number for ${when}: ${describeEstimate(latest).toLowerCase()}.`;
  const course =
    estimate.low > 1 ? 'growing' : estimate.high < 1 ? 'shrinking' : 'not clearly growing or shrinking';
  const overall = `In ${when}, the reproduction number was ${describeEstimate(latest)}, so the outbreak was ${course}.`;
  const growing = places
    .map(({ name, low }) => ({ name, low: low.at(-1)! }))
    .filter(({ low }) => low > 1)
    .sort((one, other) => other.low - one.low)
    .map(({ name }) => name);
  if (places.length < 2 || growing.length === 0) return overall;
  return `${overall} It was clearly growing in ${counted(growing.length, 'place')}: ${listed(growing)}.`;
}

/** The reproduction number (Cori 2013) of a signal of new events, over sliding weeks of daily reports, or else over each period. */
export function reproductionNumbers(
  view: SignalView,
  serialInterval: SerialInterval = serialIntervalOf('general'),
  { recent = false } = {},
): ReproductionView {
  const step = forecastStep(view.signal);
  const isDaily = view.signal.cadence === 'day';
  const weights = serialWeights(serialInterval);
  const edges = tableEdges(view, isDaily ? 'day' : step).filter(
    (edge, _, all) => !recent || edge >= all.at(-1)! - weights.length - RECENT_DAYS,
  );
  const series = placesByName(view);
  const width = isDaily ? STEP_DAYS.week : 1;
  const windows = Array.from(edges.subarray(width), (end, index) => [
    edges[index] - edges[0],
    end - edges[0],
  ]);
  const evidence = series.map((place) => {
    const daily = dailyCounts(place, edges, 2 * STEP_DAYS[step]);
    const infectiousness = infectiousnessOf(daily, weights);
    return windows.map(([start, end]) => {
      const sums = { cases: 0, infectiousness: 0 };
      for (let day = start; day < end; day++) {
        sums.cases += daily[day];
        sums.infectiousness += infectiousness[day];
      }
      return sums;
    });
  });
  const parts = countedOnce(series.map(({ holdsOthers }, place) => ({ holdsOthers, sums: evidence[place] })));
  const overall = windows.map((_, index) => pooled(parts.map(({ sums }) => sums[index])));
  // A last period that is not yet whole is dropped.
  const days = edges.slice(width, width + overall.findLastIndex(({ cases }) => !Number.isNaN(cases)) + 1);

  const unitQuantiles = new Map<number, number[]>();
  function estimates(placeId: number | null, name: string, sums: Evidence[]): PlaceReproduction {
    const all = sums.slice(0, days.length).map((window) => estimateOf(window, unitQuantiles));
    const column = (field: 'median' | 'low' | 'high') =>
      new Float64Array(all.map((estimate) => (typeof estimate === 'string' ? NaN : estimate[field])));
    const cases = sums[days.length - 1]?.cases;
    const latest = {
      day: days.at(-1) ?? edges.at(-1)!,
      cases: cases >= 0 ? Math.round(cases) : null,
      estimate: all.at(-1) ?? 'short-history',
    };
    return { placeId, name, latest, median: column('median'), low: column('low'), high: column('high') };
  }

  const whole = estimates(null, WHOLE_AREA, overall);
  const places = series.map(({ placeId, name }, index) => estimates(placeId, name, evidence[index]));
  const note = [
    `The serial interval is taken as ${serialInterval.mean} days (standard deviation ${serialInterval.deviation}); check it for your disease.`,
    isDaily
      ? 'Each estimate covers seven days.'
      : `Reports are not daily, so each ${step}'s count is shared among its days along the trend, and the estimate is an average over the ${step}.`,
    'The 95% interval allows for chance in the counts, but not for uneven reporting, imported cases or a wrong serial interval.',
  ].join(' ');
  return { serialInterval, finding: findingOf(whole, places, step), note, days, whole, places };
}
