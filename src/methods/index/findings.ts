import { describeDay } from '../../domain/day.ts';
import type { IndexFindings, Quadrant, SpreadSeries, Standing } from '../../domain/index-view.ts';
import type { Step } from '../../domain/step.ts';
import { QUADRANTS, type IndexResult } from '../../domain/synthetic-index.ts';
import { compareNames, counted, formatNumber } from '../../domain/words.ts';
import { mean } from '../numerics/summaries.ts';
import { widespreadFrom } from './spread.ts';

const CHANGE_OVER: Record<Step, { periods: number; words: string }> = {
  day: { periods: 7, words: '7 days' },
  week: { periods: 1, words: 'a week' },
  fortnight: { periods: 1, words: 'a fortnight' },
  month: { periods: 1, words: 'a month' },
};

/** A change of fewer points is steady: 3% of the whole area's standard deviation. */
const STEADY_POINTS = 3;

type Course = (number | null)[] | Float64Array;

function standingOf(index: Course, periods: number): Standing | undefined {
  const latest = index.at(-1) ?? NaN;
  if (Number.isNaN(latest)) return undefined;
  const earlier = index.at(-1 - periods) ?? NaN;
  const change = Number.isNaN(earlier) ? null : latest - earlier;
  if (change === null || Math.abs(change) < STEADY_POINTS) return { latest, change, direction: 'steady' };
  return { latest, change, direction: change > 0 ? 'rising' : 'falling' };
}

const points = (value: number) => formatNumber(Math.round(value) + 0);

function describeMovement({ change, direction }: Standing, over: string): string {
  if (change === null) return ', and it is too early to tell its direction';
  if (direction === 'steady') return ` and steady over ${over}`;
  return ` and ${direction}: ${change > 0 ? 'up' : 'down'} ${counted(Math.round(Math.abs(change)), 'point')} in ${over}`;
}

function quadrantOf(strong: boolean, widespread: boolean): Quadrant {
  return `${strong ? 'strong' : 'weak'}${widespread ? 'Widespread' : 'Concentrated'}`;
}

/** `spread` is over the result's periods. */
export function indexFindings(
  result: IndexResult<{ index: Course }>,
  spread: SpreadSeries | null,
): IndexFindings {
  const { periods, words } = CHANGE_OVER[result.step];
  const whole = standingOf(result.whole.index, periods)!;
  const known = result.whole.index.filter((value) => value !== null);
  const lowest = known.reduce((one, other) => Math.min(one, other));
  const highest = known.reduce((one, other) => Math.max(one, other));
  const dividers = { index: mean(known), spread: spread ? widespreadFrom(spread.places) : 50 };
  const latestSpread = spread?.values.at(-1) ?? null;
  const now =
    latestSpread === null
      ? undefined
      : {
          spread: points(latestSpread),
          quadrant: quadrantOf(whole.latest > dividers.index, latestSpread >= dividers.spread),
        };
  const ranking = result.places
    .flatMap(({ placeId, name, parentId, index }) => {
      const standing = standingOf(index, periods);
      return standing ? [{ placeId, name, parentId, ...standing }] : [];
    })
    .sort((one, other) => other.latest - one.latest || compareNames(one.name, other.name));
  return {
    headline: `On ${describeDay(result.days.at(-1)!)} the index is ${points(whole.latest)}${describeMovement(whole, words)}.`,
    spreadFinding: now
      ? `The outbreak is ${QUADRANTS[now.quadrant].toLowerCase()}: the Spread Index is ${now.spread} out of 100, and the index has ranged from ${points(lowest)} to ${points(highest)}.`
      : null,
    changeOver: words,
    whole,
    ranking,
    spread: spread?.values ?? null,
    spreadSignal: spread?.signal ?? null,
    dividers,
    quadrant: now?.quadrant ?? null,
  };
}
