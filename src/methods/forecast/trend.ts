import { dynamicsOf } from './dynamics.ts';
import { scaleOf } from './errors.ts';
import type { Forecaster } from './forecaster.ts';
import { expectedChange, fitGrowth, type GrowthFit } from './growth.ts';
import { quantilesFromChanges } from './leads.ts';

/** Damped growth on the log scale. How much of it lasts is learnt from all places' past. */
export const trend: Forecaster<GrowthFit[]> = {
  name: 'trend',
  title: 'Damped trend',
  description: 'Recent growth or decline, in the place and in the whole area, carries on and fades.',
  cost: 2,

  fit: ({ history, random }) => fitGrowth(dynamicsOf(history), { longMemory: false, random }),

  predict(fits, { history }) {
    const dynamics = dynamicsOf(history);
    const quantiles = quantilesFromChanges(
      dynamics,
      fits.map(({ lead }) => lead),
      (moment) =>
        fits.map((fit) => {
          const expected = expectedChange(dynamics, moment, fit);
          const scale = scaleOf(dynamics, moment, fit.ahead);
          return fit.errors.map((error) => expected + scale * error);
        }),
    );
    return { quantiles, notes: dynamics.notes };
  },
};
