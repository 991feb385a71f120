import { describeDay, type Day } from '../../domain/day.ts';
import {
  describeEstimate,
  describeThreshold,
  formatChance,
  type Alert,
  type DecisionsView,
  type ReproductionView,
} from '../../domain/decisions.ts';
import type { IndexFindings } from '../../domain/index-view.ts';
import { LIKELY, type InterventionTimeline } from '../../domain/interventions.ts';
import { STEP_DAYS, type Step } from '../../domain/step.ts';
import { counted, formatNumber, formatPercent, listed } from '../../domain/words.ts';
import type { SignalView } from '../series/as-of.ts';
import type { Sign } from './ranking.ts';

/** After this many periods, a place's silence is no longer news. */
const LONGEST_SILENCE = 12;
/** A steady place has an even chance of a rise, so a reason needs two to one. */
const CLEAR_RISE = 2 / 3;

/** Places that are a whole period or more behind the newest report. */
export function silenceSigns({ places }: SignalView, step: Step): Sign[] {
  const newest = places.reduce((day, { lastDay }) => Math.max(day, lastDay.at(-1) ?? day), -Infinity);
  return places.flatMap(({ placeId, name, lastDay }): Sign[] => {
    const last = lastDay.at(-1) ?? NaN;
    // Months differ in length, so a period behind may be a little under the mean one.
    const behind = (newest - last) / STEP_DAYS[step];
    if (!(behind >= 0.9 && behind <= LONGEST_SILENCE)) return [];
    return [
      {
        placeId,
        name,
        kind: 'silent',
        text: `No usable report since ${describeDay(last)}`,
        screen: 'reports',
      },
    ];
  });
}

export function indexSigns({ ranking, changeOver }: Pick<IndexFindings, 'ranking' | 'changeOver'>): Sign[] {
  return ranking
    .filter(({ direction }) => direction === 'rising')
    .map(({ placeId, name, change }) => ({
      placeId,
      name,
      kind: 'index',
      text: `Index up ${counted(Math.round(change!), 'point')} in ${changeOver}`,
      screen: 'index',
    }));
}

/** Likely changes in the timeline's last week. A place without news is not judged from news. */
export function measureSigns(timeline: Omit<InterventionTimeline, 'stale'>): Sign[] {
  const { model, places, weeks, labels, probabilities, documents } = timeline;
  return places.flatMap(({ id, name }, place): Sign[] => {
    const cell = (place + 1) * weeks.length - 1;
    if (model !== 'no-text' && documents[cell] === 0) return [];
    const likely = labels
      .map((label, column) => ({ label, chance: probabilities[cell * labels.length + column] }))
      .filter(({ chance }) => chance >= LIKELY)
      .sort((one, other) => other.chance - one.chance)
      .map(({ label, chance }) => `${label} (${formatPercent(chance)})`);
    if (likely.length === 0) return [];
    const text = `Likely change of measures by ${describeDay(weeks.at(-1)!)}: ${listed(likely, 3)}`;
    return [{ placeId: id, name, kind: 'measures', text, screen: 'interventions' }];
  });
}

/** The alerts of one period. */
export function alertSigns(alerts: readonly Alert[], latest: Day | undefined): Sign[] {
  return alerts.flatMap(({ placeId, name, day, observed, expected }): Sign[] => {
    if (placeId === null || day !== latest) return [];
    const text = `Unusually high: ${formatNumber(observed)} against a usual ${formatNumber(Math.round(expected))}`;
    return [{ placeId, name, kind: 'alert', text, screen: 'curves' }];
  });
}

/** Places whose whole interval is above 1. */
export function reproductionSigns({ places }: Pick<ReproductionView, 'places'>): Sign[] {
  return places.flatMap(({ placeId, name, latest }): Sign[] => {
    if (typeof latest.estimate === 'string' || latest.estimate.low <= 1) return [];
    const text = `Reproduction number ${describeEstimate(latest)}`;
    return [{ placeId: placeId!, name, kind: 'reproduction', text, screen: 'decisions' }];
  });
}

/** The first step in which passing the threshold is more likely than not, and a clear chance of a rise in the next. */
export function chanceSigns({ places, threshold, signal, step, targetDays }: DecisionsView): Sign[] {
  return places.flatMap(({ placeId, name, prospects }) => {
    const signs: Sign[] = [];
    const add = (kind: Sign['kind'], chance: number | null, event: string, horizon: number) => {
      const text = `Chance of ${event} in the ${step} to ${describeDay(targetDays[horizon])}: ${formatChance(chance)}`;
      signs.push({ placeId: placeId!, name, kind, text, screen: 'decisions' });
    };
    const first = prospects.findIndex(({ passing }) => (passing ?? 0) > 0.5);
    if (threshold && first >= 0)
      add('threshold', prospects[first].passing, `passing ${describeThreshold(threshold, signal)}`, first);
    if ((prospects[0].rising ?? 0) >= CLEAR_RISE) add('rising', prospects[0].rising, 'a rise', 0);
    return signs;
  });
}
