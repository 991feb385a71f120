import type { FeatureLabel } from '../../domain/explanation.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { seasonOf, waveHeight, weeklyGrowth, type Course, type Dynamics } from '../forecast/dynamics.ts';
import type { Moment } from '../forecast/examples.ts';
import { ebbOver, lastingOver } from '../forecast/growth.ts';
import { maturityOf, type History } from '../forecast/history.ts';
import { logRate, surroundingsOf } from '../forecast/surroundings.ts';
import { clamp } from '../numerics/summaries.ts';
import { describeSpan } from './sources.ts';

export interface CoreFeature {
  label: FeatureLabel;
  valueAt(moment: Moment): number;
  /** The change expected for each unit of it before anything is learnt. The trees learn what this leaves over. */
  carried: number;
}

/** About how many periods each of a course's means looks back over, the latest included. */
const SPANS = [2, 4, 8];
const WAVE_SPAN = 25;
/** The share of growth that lasts into the next period. */
const DAMPING = 0.9;
/** A little of a place's own growth goes on, more of all places', and chance swings are mostly undone. */
const CARRIED = { own: 0.1, common: 0.55, swing: -0.8 };
/** Where a place's noise has this variance, half of a rise is put down to chance. */
const GROWTH_VARIANCE = 0.03;

/** Periods from the middle of the last known one to the middle of the step forecast. */
export const periodsAhead = ({ width }: History, lead: number) => lead + (width + 1) / 2;

/** The few features that every selection starts from: level and growth, here and around, and the season. */
export function coreFeatures(dynamics: Dynamics, signal: string, lead: number): CoreFeature[] {
  const { history, courses, common } = dynamics;
  const { period } = history;
  const ahead = periodsAhead(history, lead);
  // The change from one day to the next is mostly chance, so a daily grid carries growth from week to week instead.
  const lasting = period === 'day' ? 0 : lastingOver(ahead, DAMPING);
  const label = (name: string, words: string, periods: number, area: FeatureLabel['area'] = 'own') => {
    const window = describeSpan(periods, period);
    return { name, words: words.replace(/%$/, window), signal, window, area };
  };
  // Limited, so that one wild report is not carried forward as growth.
  const rise = ({ log, means }: Course, memory: number, time: number) =>
    clamp(log[time] - means[memory][time], -1 - memory, 1 + memory);

  const features: CoreFeature[] = [
    {
      label: label('level', `Latest level of ${signal}`, 1),
      valueAt: (moment) => logRate(dynamics, moment),
      carried: 0,
    },
    ...SPANS.map((span, memory) => ({
      label: label(`growth_${span}`, `Growth of ${signal}, last %`, span),
      valueAt: ({ place, time }: Moment) => rise(courses[place], memory, time),
      carried: memory === 0 ? CARRIED.own * lasting : 0,
    })),
    ...SPANS.slice(0, 2).map((span, memory) => ({
      label: label(`common_growth_${span}`, `Growth of ${signal} in all places together, last %`, span),
      valueAt: ({ time }: Moment) => rise(common, memory, time),
      carried: memory === 0 ? CARRIED.common * lasting : 0,
    })),
    {
      label: label('swing', `Rise in ${signal} that may be chance, last %`, SPANS[1]),
      valueAt({ place, time }) {
        const variance = courses[place].noise[time] ** 2 + 0.5 / (history.places[place].values[time] + 1);
        return (rise(courses[place], 1, time) * variance) / (variance + GROWTH_VARIANCE);
      },
      carried: CARRIED.swing,
    },
    {
      label: label('wave_height', `Height of ${signal} above the mean of the last %`, WAVE_SPAN),
      valueAt: ({ place, time }) => waveHeight(courses[place], time),
      carried: -ebbOver(history, ahead) * (1 - maturityOf(history)),
    },
  ];
  if (period === 'day')
    features.push({
      label: label('common_weekly_growth', `Growth of ${signal} in all places together, last %`, 14),
      valueAt: ({ time }) => weeklyGrowth(common.log, time) || 0,
      carried: CARRIED.common * lastingOver(ahead / 7, DAMPING),
    });
  if (history.mapped) {
    const subject = `${signal} in neighbouring places`;
    const around = [
      label('neighbours_growth', `Growth of ${subject}, last %`, SPANS[1], 'neighbours'),
      label('neighbours_level', `Level of ${subject}, compared with here`, 1, 'neighbours'),
    ];
    around.forEach((own, index) =>
      features.push({ label: own, valueAt: (moment) => surroundingsOf(dynamics, moment)[index], carried: 0 }),
    );
  }
  const year = Math.round(365.25 / STEP_DAYS[period]);
  if (history.length > 1.5 * year)
    features.push({
      label: label('season', `Change in ${signal} at this time in earlier years`, year),
      valueAt: ({ place, time }) => seasonOf(dynamics, place, time, ahead)[0],
      carried: 0,
    });
  return features;
}

/** Each feature's part of the change that is expected before anything is learnt. */
export function carriedChanges(core: CoreFeature[], moment: Moment): number[] {
  return core.map(({ carried, valueAt }) => (carried === 0 ? 0 : carried * valueAt(moment)));
}

export function coreColumn({ valueAt }: CoreFeature, moments: Moment[]): Float32Array {
  return Float32Array.from(moments.map(valueAt));
}
