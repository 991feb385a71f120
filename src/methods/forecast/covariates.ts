import { dayOfMoment, windowReader } from '../calm/sources.ts';
import { mean } from '../numerics/summaries.ts';
import type { Moment } from './examples.ts';
import type { StageContext } from './forecaster.ts';

/** In weeks, or in periods where reports are further apart. */
const WINDOW = 8;

/** For each named covariate: its last three values, its latest change, and its distance from its recent mean. */
export function covariateFeatures(context: StageContext): (moment: Moment) => number[] {
  const { period } = context.history;
  const sampling = period === 'day' ? 'week' : period;
  const readers = (context.settings.covariates ?? []).map((signal) =>
    windowReader(context, { signal, area: 'own', sampling, length: WINDOW }),
  );
  return (moment) =>
    readers.flatMap((read) => {
      const window = read(moment.place, dayOfMoment(context, moment));
      if (!window) return [NaN, NaN, NaN, NaN, NaN];
      const [older, before, latest] = window.subarray(-3);
      return [latest, before, older, latest - before, latest - mean(window)];
    });
}
