import type { FeatureLabel } from '../../domain/explanation.ts';
import type { ForecastSettings } from '../../domain/forecast.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { seasonOf, type Course, type Dynamics } from '../forecast/dynamics.ts';
import type { Moment } from '../forecast/examples.ts';
import { logRate, surroundingsOf } from '../forecast/surroundings.ts';
import { describeSpan } from './sources.ts';

export interface CoreFeature {
  label: FeatureLabel;
  valueAt(moment: Moment): number;
}

/** About how many periods each of a course's means looks back over, the latest included. */
const SPANS = [2, 4, 8, 26];

/** The few features that every selection starts from: level and growth, here and around, and the season. */
export function coreFeatures(dynamics: Dynamics, settings: ForecastSettings, lead: number): CoreFeature[] {
  const { history, courses, common } = dynamics;
  const { period } = history;
  const { signal } = settings;
  const feature = (
    name: string,
    words: string,
    periods: number,
    valueAt: CoreFeature['valueAt'],
    area: FeatureLabel['area'] = 'own',
  ): CoreFeature => {
    const window = describeSpan(periods, period);
    return { label: { name, words: words.replace(/%$/, window), signal, window, area }, valueAt };
  };
  const rise = ({ log, means }: Course, memory: number, time: number) => log[time] - means[memory][time];

  const features = [
    feature('level', `Latest level of ${signal}`, 1, (moment) => logRate(dynamics, moment)),
    ...SPANS.slice(0, 3).map((span, memory) =>
      feature(`growth_${span}`, `Growth of ${signal}, last %`, span, ({ place, time }) =>
        rise(courses[place], memory, time),
      ),
    ),
    ...SPANS.slice(0, 2).map((span, memory) =>
      feature(
        `common_growth_${span}`,
        `Growth of ${signal} in all places together, last %`,
        span,
        ({ time }) => rise(common, memory, time),
      ),
    ),
  ];

  if (history.mapped)
    features.push(
      feature(
        'neighbours_growth',
        `Growth of ${signal} in neighbouring places, last %`,
        SPANS[1],
        (moment) => surroundingsOf(dynamics, moment)[0],
        'neighbours',
      ),
      feature(
        'neighbours_level',
        `Level of ${signal} in neighbouring places, compared with here`,
        1,
        (moment) => surroundingsOf(dynamics, moment)[1],
        'neighbours',
      ),
    );

  const year = Math.round(365.25 / STEP_DAYS[period]);
  const ahead = lead + (history.width + 1) / 2;
  if (history.length > 1.5 * year)
    features.push(
      feature(
        'season',
        `Change in ${signal} at this time in earlier years`,
        year,
        ({ place, time }) => seasonOf(dynamics, place, time, ahead)[0],
      ),
    );
  return features;
}

export function coreColumn({ valueAt }: CoreFeature, moments: Moment[]): Float32Array {
  return Float32Array.from(moments.map(valueAt));
}
