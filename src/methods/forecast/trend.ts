import { QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { clamp } from '../numerics/summaries.ts';
import type { Forecaster } from './forecaster.ts';
import { collectQuantiles } from './history.ts';

export const trend: Forecaster<number[]> = {
  name: 'trend',
  title: 'Damped trend',
  description: 'Recent growth or decline carries on, and fades.',
  cost: 1,
  fit: ({ history }) =>
    history.places.map(({ values, last }) =>
      clamp(Math.log((values[last] + 1) / (values[last - 2] + 1)) / 2 || 0, -0.4, 0.4),
    ),
  predict: (growths, { history }) => ({
    quantiles: collectQuantiles(history, (place, horizon) => {
      const { values, last, leads, factors } = history.places[place];
      const change = 2 * growths[place] * (1 - 0.7 ** (leads[horizon] + 1));
      const scale = 0.2 * Math.sqrt(leads[horizon] + 1);
      return QUANTILE_LEVELS.map(
        (level) =>
          factors[horizon] * ((values[last] + 1) * Math.exp(change) * (level / (1 - level)) ** scale - 1),
      );
    }),
  }),
};
