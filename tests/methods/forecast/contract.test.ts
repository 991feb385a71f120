import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MEDIAN_INDEX, quantilesAt, type Forecast } from '../../../src/domain/forecast.ts';
import { SIGNAL_KINDS } from '../../../src/domain/signal.ts';
import { addSteps, STEPS } from '../../../src/domain/step.ts';
import { FORECASTERS } from '../../../src/methods/forecast/registry.ts';
import {
  computeForecasts,
  contextOf,
  planForecasts,
  runStage,
} from '../../../src/methods/forecast/stages.ts';
import { datasetOf, forecastOf, reportsOf, series, START, week, WEEKLY, weekly } from './datasets.ts';

const waves = series(4, (place) => place).map((place) =>
  reportsOf(
    series(40, (time) => Math.round(20 * (place + 1) * (2 + Math.sin(time / 4 + place)) + ((time * 7) % 5))),
  ),
);
const outbreak = datasetOf(waves);

const anyValue = fc.oneof(fc.nat(5), fc.nat(100_000), fc.constantFrom(0, NaN, -3, 0.004));
const anyPlaces = fc.array(fc.array(anyValue, { maxLength: 40, size: 'max' }), {
  minLength: 1,
  maxLength: 4,
});
const anyCase = fc.record({
  places: anyPlaces,
  cadence: fc.constantFrom(...STEPS),
  step: fc.constantFrom(...STEPS),
  kind: fc.constantFrom(...SIGNAL_KINDS),
  periods: fc.nat(42),
  days: fc.nat(9),
});

function expectSound(forecast: Forecast) {
  const { quantiles, placeIds, horizons } = forecast;
  expect(quantiles.length).toBe(placeIds.length * horizons * 23);
  const sound = (value: number, index: number) =>
    value < Infinity && value >= (index % 23 ? quantiles[index - 1] : 0);
  expect(quantiles.every(sound)).toBe(true);
}

describe.each(FORECASTERS.map((forecaster) => [forecaster.name, forecaster] as const))(
  '%s',
  (model, forecaster) => {
    test('repeats itself with the same seed, alone or within a backtest', () => {
      const wanted = [30, 34, 39].map((index) => ({ model, origin: week(index) }));
      expect(computeForecasts(outbreak, WEEKLY, wanted)[1]).toEqual(forecastOf(outbreak, model, week(34)));
    });

    test('predicts the same from a saved fit', () => {
      const { stages } = planForecasts(outbreak, WEEKLY, [{ model, origin: week(39) }]);
      const results = new Map();
      const inputsOf = (stage) => stage.needs.map((key) => results.get(key));
      for (const stage of stages)
        results.set(stage.key, structuredClone(runStage(outbreak, WEEKLY, stage, inputsOf(stage))));
      const context = () => contextOf(outbreak, WEEKLY, stages.at(-1), inputsOf(stages.at(-1)));
      const fitted = forecaster.fit(context());
      expect(forecaster.predict(structuredClone(fitted), context())).toEqual(
        forecaster.predict(fitted, context()),
      );
    });

    test('does not depend on the ids of places', () => {
      const renumbered = forecastOf(datasetOf(waves, { idOf: (index) => 90 - index }), model, week(39));
      expect(quantilesAt(renumbered, 3, 2)).toEqual(quantilesAt(forecastOf(outbreak, model, week(39)), 0, 2));
    });

    test.each([
      ['one report', [40], 40],
      ['a constant', series(30, () => 40), 40],
      ['all zeros', series(30, () => 0), 0],
    ])('carries on from %s', (_, values, expected) => {
      const forecast = forecastOf(weekly(values), model, week(values.length - 1));
      expectSound(forecast);
      if (model === 'calm' && values.length === 1) {
        expect(forecast.placeIds).toHaveLength(0);
        expect(forecast.notes).toEqual([expect.stringContaining('needs 12 weeks of reports')]);
      } else expect(quantilesAt(forecast, 0, 4)[MEDIAN_INDEX]).toBeCloseTo(expected, 3);
    });

    test('says why when nothing can be forecast', () => {
      expect(forecastOf(outbreak, model, START - 1).notes).toEqual([
        expect.stringContaining('Nothing had been reported'),
      ]);
      const stale = forecastOf(outbreak, model, week(120));
      expect(stale.placeIds).toHaveLength(0);
      expect(stale.notes[0]).toContain('no report for over a year');
    });

    test('gives ordered, finite, non-negative quantiles, whatever comes after the origin', () => {
      const property = fc.property(
        anyCase,
        anyPlaces,
        ({ places, cadence, step, kind, periods, days }, later) => {
          const origin = addSteps(START, cadence, periods) + days;
          const reports = places.map((values) => reportsOf(values, cadence));
          const known = reports.map((own) => own.filter(({ lastDay }) => lastDay <= origin));
          // Other values, revisions, late first reports and one more place, all learnt after the origin.
          const changed = [...known, []].map((own, index) => [
            ...own,
            ...reportsOf(later[index % later.length], cadence).map((report) => ({
              ...report,
              knownDay: Math.max(report.lastDay, origin + 1),
            })),
          ]);
          const forecast = forecastOf(datasetOf(reports, { kind, cadence }), model, origin, { step });
          expectSound(forecast);
          expect(
            forecastOf(datasetOf(changed, { kind, cadence: 'irregular' }), model, origin, { step }),
          ).toEqual(forecast);
        },
      );
      fc.assert(property, { seed: 1, numRuns: 40 });
    }, 60_000);
  },
);

test('an unknown model is refused, naming the others', () => {
  expect(() => forecastOf(outbreak, 'oracle', week(9))).toThrow(/no model named "oracle".*flat/);
});

test('nearby origins of auto share their past forecasts', () => {
  const wanted = series(8, (index) => week(32 + index)).map((origin) => ({ model: 'auto', origin }));
  const { stages } = planForecasts(outbreak, WEEKLY, wanted);
  expect(stages.filter(({ model }) => model === 'pooled')).toHaveLength(8 + 4);
});
