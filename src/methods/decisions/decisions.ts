import { describeDay } from '../../domain/day.ts';
import {
  countsEvents,
  describeThreshold,
  formatChance,
  STARTING_CARE,
  type DecisionSettings,
  type DecisionsView,
  type PlaceDecisions,
} from '../../domain/decisions.ts';
import { MEDIAN_INDEX, QUANTILE_LEVELS, quantilesAt } from '../../domain/forecast.ts';
import { countedOnce, RATE_BASE, WHOLE_AREA } from '../../domain/place.ts';
import type { ForecastView } from '../../domain/views.ts';
import { counted, formatNumber, listed } from '../../domain/words.ts';
import { sum } from '../numerics/summaries.ts';
import { chanceAbove } from './chances.ts';
import { describeCare, needsOf } from './needs.ts';

type Numbers = Omit<DecisionsView, 'findings'>;

function describeChance(view: Numbers, index: number, chance: 'passing' | 'rising', event: string): string {
  const medianOf = ({ prospects }: PlaceDecisions) => prospects[index].forecast.median;
  const known = view.places
    .toSorted((one, other) => medianOf(other) - medianOf(one))
    .map(({ name, prospects }) => ({ name, chance: prospects[index][chance] }))
    .filter((place): place is { name: string; chance: number } => place.chance !== null)
    .sort((one, other) => other.chance - one.chance);
  const missing = view.places.length - known.length;
  const lacking = chance === 'passing' ? 'population' : `whole latest ${view.step}`;
  const unknown =
    missing > 0 ? ` No chance is given for ${counted(missing, 'place')} with no ${lacking}.` : '';
  if (known.length === 0) return unknown.trim();
  const named = known.map((place) => `${place.name} (${formatChance(place.chance)})`);
  const likely = known.filter((place) => place.chance > 0.5).length;
  return likely === 0
    ? `No place is likely to ${event}; the nearest is ${named[0]}.${unknown}`
    : `${counted(likely, 'place is', 'places are')} more likely than not to ${event}: ${listed(named.slice(0, likely), 4)}.${unknown}`;
}

function findingsAt(view: Numbers, index: number): DecisionsView['findings'][number] {
  const { threshold, signal, step, targetDays, places } = view;
  const when = `the ${step} to ${describeDay(targetDays[index])}`;
  const chances = [
    threshold &&
      describeChance(view, index, 'passing', `pass ${describeThreshold(threshold, signal)} in ${when}`),
    describeChance(
      view,
      index,
      'rising',
      threshold ? `rise above the latest ${step}` : `be higher in ${when} than in the latest`,
    ),
  ];
  const area = view.whole ?? (places.length === 1 ? places[0] : undefined);
  const beds = area?.prospects[index].needs.at(0);
  return {
    chances: chances.filter(Boolean).join(' '),
    needs: beds
      ? `In ${when}, ${view.whole ? 'the whole area' : places[0].name} needs about ${counted(beds.median, 'bed')} on an average day, or ${formatNumber(beds.cautious)} to be cautious.`
      : '',
  };
}

export function decisionsOf(
  { forecast, observed, targetDays }: Pick<ForecastView, 'forecast' | 'observed' | 'targetDays'>,
  settings: DecisionSettings,
): DecisionsView {
  const { signal, step, days, values } = observed;
  const isCount = countsEvents(signal);
  const threshold = settings.thresholds[step] ?? null;
  const care = isCount ? settings.care : null;
  const { cautiousLevel } = care ?? STARTING_CARE;
  const cautiousIndex = QUANTILE_LEVELS.indexOf(cautiousLevel);

  /** `latest` and `limit` are NaN where unknown. */
  function outlook(latest: number, limit: number, quantilesOf: (index: number) => Float64Array) {
    const prospects = targetDays.map((_, index) => {
      const quantiles = quantilesOf(index);
      const above = (value: number) => (Number.isNaN(value) ? null : chanceAbove(quantiles, value, isCount));
      const [median, cautious] = [MEDIAN_INDEX, cautiousIndex].map((level) =>
        isCount ? Math.round(quantiles[level]) : quantiles[level],
      );
      const [usual, more] = [median, cautious].map((cases) => (care ? needsOf(cases, step, care) : []));
      return {
        forecast: { median, cautious },
        passing: above(limit),
        rising: above(latest),
        needs: usual.map((need, item) => ({ median: need, cautious: more[item] })),
      };
    });
    return { latest: Number.isNaN(latest) ? null : latest, prospects };
  }

  const limitFor = (population: number | null) =>
    threshold ? threshold.value * (threshold.rate ? (population || NaN) / RATE_BASE : 1) : NaN;
  const period = days.indexOf(forecast.origin);
  const latest = observed.places.map((_, row) => (period < 0 ? NaN : values[row * days.length + period]));
  const indexOf = new Map(Array.from(forecast.placeIds, (id, index) => [id, index]));
  const places = observed.places.map(({ id, name, population }, row): PlaceDecisions => ({
    placeId: id,
    name,
    ...outlook(latest[row], limitFor(population), (index) =>
      quantilesAt(forecast, indexOf.get(id)!, index + 1),
    ),
  }));

  const { whole } = forecast;
  const size = QUANTILE_LEVELS.length;
  const parts = countedOnce(observed.places.map((place, row) => ({ ...place, latest: latest[row] })));
  // A count meant for one place says nothing of their sum, but a rate does.
  const wholeLimit = threshold?.rate ? limitFor(sum(parts.map(({ population }) => population || NaN))) : NaN;
  const view: Numbers = {
    signal,
    step,
    origin: forecast.origin,
    targetDays,
    settings,
    threshold,
    cautiousLevel,
    needNames: care ? ['Beds', ...care.supplies.map(({ name }) => name)] : [],
    assumptions: care ? describeCare(care) : '',
    places,
    whole: whole
      ? {
          placeId: null,
          name: WHOLE_AREA,
          ...outlook(sum(parts.map((part) => part.latest)), wholeLimit, (index) =>
            whole.subarray(index * size, (index + 1) * size),
          ),
        }
      : null,
  };
  return { ...view, findings: targetDays.map((_, index) => findingsAt(view, index)) };
}
