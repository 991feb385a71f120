import type { Moment } from './examples.ts';
import type { StageContext } from './forecaster.ts';
import { windowReader, dayOfMoment } from '../calm/sources.ts';
import { mean } from '../numerics/summaries.ts';

const WINDOW = 8;

/** For each named covariate: its latest value, its last two changes, and its distance from its recent mean. */
export function covariateFeatures(context: StageContext): (moment: Moment) => number[] {
  const { period } = context.history;
  const readers = (context.settings.covariates ?? []).map((signal) =>
    windowReader(context, { signal, area: 'own', sampling: period === 'day' ? 'week' : period, length: WINDOW }),
  );
  return (moment) =>
    readers.flatMap((read) => {
      const window = read(moment.place, dayOfMoment(context, moment));
      if (!window) return [NaN, NaN, NaN, NaN];
      const [older, before, latest] = window.subarray(-3);
      return [latest, latest - before, before - older, latest - mean(window)];
    });
}
