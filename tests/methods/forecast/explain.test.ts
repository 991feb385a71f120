import { expect, test } from 'vitest';
import { dayOf } from '../../../src/domain/day.ts';
import { QUANTILE_LEVELS } from '../../../src/domain/forecast.ts';
import { explainForecast } from '../../../src/methods/forecast/explain.ts';

const origin = dayOf(2024, 3, 3);
const feature = (words, signal, window, area, importance) => ({
  name: words,
  words,
  signal,
  window,
  area,
  importance,
});

function viewWith(features, effects: number[]) {
  const place = (placeId: number) => ({
    placeId,
    recentLevel: 100,
    usualChange: -5,
    effects,
    ranks: effects.map((_, index) => [0.95, 0.2][index] ?? null),
  });
  const horizon = {
    funnel: [
      { step: 'All', features: 45_000 },
      { step: 'Chosen', features: features.length },
    ],
    trials: [10, 12, 8, 9],
    treeSettings: {},
    features,
    places: [place(1), place(2)],
  };
  const quantiles = Float64Array.from([20, 120].flatMap((median) => QUANTILE_LEVELS.map(() => median)));
  return {
    forecast: {
      origin,
      horizons: 1,
      placeIds: Int32Array.of(1, 2),
      quantiles,
      explanation: { selectedOn: origin, horizons: [horizon] },
    },
    targetDays: [origin + 7],
    observed: {
      signal: { name: 'cases', unit: '', kind: 'new' },
      step: 'week',
      values: new Float64Array(),
      places: [
        { id: 1, name: 'Hill' },
        { id: 2, name: 'Port' },
      ],
    },
  } as any;
}

const view = viewWith(
  [
    feature('Peak of rain', 'rain', '4 weeks', 'neighbours', 0.25),
    feature('Slope of cases', 'cases', '2 weeks', 'own', 0.25),
    feature('Mean of cases', 'cases', '4 weeks', 'own', 0.5),
  ],
  [40, -12, -3],
);

test('the highest place is explained by its strongest push each way', () => {
  expect(explainForecast(view, { horizon: 1 }).place.finding).toBe(
    'For the week to 10 Mar 2024, the forecast of cases in Port is 120, against a recent level of 100. “Peak of rain” was unusually high, which pushed it up by 40. “Slope of cases” was on the low side, which pushed it down by 12. The usual change at this horizon accounts for -5.',
  );
});

test('importance is summed within each group, and tuning keeps the best so far', () => {
  const { importance, tuning } = explainForecast(view, { horizon: 1 });
  expect(importance.groups).toMatchObject({
    signal: [
      { label: 'cases', share: 0.75 },
      { label: 'rain', share: 0.25 },
    ],
    window: [
      { label: '2 weeks', share: 0.25 },
      { label: '4 weeks', share: 0.75 },
    ],
    area: [{ share: 0.75 }, { label: 'Neighbouring places', share: 0.25 }],
  });
  expect(tuning.trials.map(({ best }) => best)).toEqual([10, 10, 8, 8]);
  expect(tuning.finding).toContain('Trial 3 did best, with 20% less error');
});

test.each([0, 20])('with %i features, the drivers shown add up to all the effects', (count) => {
  const effects = Array.from({ length: count }, (_, index) => (-1) ** index * (index + 1));
  const features = effects.map((_, index) =>
    feature(`Feature ${index}`, 'cases', '1 week', 'own', 1 / count),
  );
  const { drivers } = explainForecast(viewWith(features, effects), { horizon: 1 }).place;
  expect(drivers.length).toBeLessThanOrEqual(10);
  expect(drivers.reduce((sum, { effect }) => sum + effect, 0)).toBe(-5 - count / 2);
});

test('what cannot be explained is refused', () => {
  expect(() => explainForecast(view, { horizon: 2 })).toThrow('has 1 horizon');
  expect(() => explainForecast(view, { horizon: 1, placeId: 9 })).toThrow('Choose another');
  const plain = { ...view, forecast: { ...view.forecast, explanation: undefined } };
  expect(() => explainForecast(plain, { horizon: 1 })).toThrow('model calm');
});
