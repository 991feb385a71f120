import { expect, test } from 'vitest';
import { QUANTILE_LEVELS } from '../../../src/domain/forecast.ts';
import { compareForecasts } from '../../../src/methods/forecast/compare.ts';
import { weightedIntervalScore } from '../../../src/methods/forecast/scores.ts';
import { week, WEEKLY, weekly } from './datasets.ts';

test.each([
  [1, [-1, 0, 1, 2, 3], 0.36],
  [-15, [-2, 1, 2, 2, 4], 15.34],
  [22, [-2, 0, 3, 3, 4], 19.14],
])('WIS of %d against %j is %d', (observed, quantiles, expected) => {
  expect(weightedIntervalScore(observed, quantiles, [0.1, 0.25, 0.5, 0.75, 0.9])).toBeCloseTo(expected, 10);
});

/** A forecast of one horizon that is certain of one value for each place. */
const certain = (model: string, values: number[], origin = week(0)) => ({
  model,
  origin,
  horizons: 1,
  placeIds: Int32Array.from(values, (_, index) => index + 1),
  quantiles: Float64Array.from(values.flatMap((value) => QUANTILE_LEVELS.map(() => value))),
  notes: [],
});
const compare = (...forecasts) =>
  compareForecasts(weekly([5, 10], [5, 20], [5, NaN], [5, 900]), { ...WEEKLY, horizons: 1 }, forecasts);

test('models are scored only where all forecast and the outcome is known', () => {
  const { overall, byPlace, verdict } = compare(
    certain('flat', [4, 12, 5, 5]),
    certain('trend', [10, 27, 5]),
  );
  expect(overall[0]).toMatchObject({ model: 'trend', count: 2, mae: 3.5, coverage95: 0.5 });
  expect(overall[0].relativeWis).toBeCloseTo(0.5);
  expect(overall[1].rmse).toBeCloseTo(Math.sqrt(50));
  expect(byPlace).toHaveLength(4);
  expect(verdict).toMatch(/“Damped trend” did best: its error was 50% lower.*too narrow.*too few dates/);
});

test('the verdict says when the baseline wins, and when nothing is known yet', () => {
  expect(compare(certain('trend', [30]), certain('flat', [12])).verdict).toMatch(/^No model beat/);
  expect(compare(certain('flat', [12], week(1)))).toMatchObject({ bestModel: null, overall: [] });
});
