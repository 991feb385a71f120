import { expect, test } from 'vitest';
import { QUANTILE_LEVELS } from '../../../src/domain/forecast.ts';
import { blockBootstrap, blockLength } from '../../../src/methods/forecast/bootstrap.ts';
import { compareForecasts } from '../../../src/methods/forecast/compare.ts';
import { addSharesBelow } from '../../../src/methods/forecast/scores.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { forecastOf, series, week, WEEKLY, weekly } from './datasets.ts';

test('a block holds every origin whose horizons overlap', () => {
  const origins = (spacing: number) => Array.from({ length: 24 }, (_, index) => spacing * index);
  expect([7, 1, 28].map((spacing) => blockLength(origins(spacing), 56))).toEqual([8, 56, 3]);
});

test('under two blocks the interval is unbounded', () => {
  const options = { block: 2, random: seededRandom(1) };
  expect(blockBootstrap([1, 2, 3], [4, 4, 4], options)).toEqual({ ratio: 0.5, low: 0, high: Infinity });
});

test('equal models with overlapping errors are seldom told apart, unless the overlap is ignored', () => {
  const random = seededRandom(1);
  const losses = () => {
    const shocks = Array.from({ length: 27 }, () => Math.exp(0.5 * randomNormal(random)));
    return Array.from({ length: 24 }, (_, at) =>
      shocks.slice(at, at + 4).reduce((sum, shock) => sum + shock),
    );
  };
  const falseFindings = (block: number) =>
    Array.from({ length: 300 }, () => blockBootstrap(losses(), losses(), { block, random })).filter(
      ({ low, high }) => low > 1 || high < 1,
    ).length / 300;
  expect(falseFindings(4)).toBeLessThan(0.1);
  expect(falseFindings(1)).toBeGreaterThan(0.2);
});

test('a right forecast of zero is calibrated', () => {
  const shares = new Float64Array(23);
  addSharesBelow(shares, 0, new Float64Array(23));
  expect([...shares]).toEqual(QUANTILE_LEVELS);
});

test('the verdict tells a real gap from chance, and calibration shows a bias', () => {
  const random = seededRandom(2);
  const dataset = weekly(Array.from({ length: 201 }, () => 100 * random()));
  const uniform = (model: string, low: (origin: number) => number) =>
    Array.from({ length: 200 }, (_, origin) => ({
      model,
      origin: week(origin),
      horizons: 1,
      placeIds: Int32Array.of(1),
      quantiles: Float64Array.from(QUANTILE_LEVELS, (level) => low(origin) + 100 * level),
      notes: [],
    }));
  const { verdict, calibration } = compareForecasts(dataset, { ...WEEKLY, horizons: 1 }, [
    ...uniform('flat', () => 40),
    ...uniform('even', (origin) => origin % 2),
    ...uniform('odd', (origin) => 1 - (origin % 2)),
  ]);
  expect(verdict).toMatch(
    /“No change” is unlikely to be chance \(95% interval: error \d+% lower to \d+% lower.*could be chance/,
  );
  for (const { nominal, observed } of calibration[0].points)
    expect(Math.abs(observed - nominal)).toBeLessThan(0.1);
  expect(calibration[2].points[11].observed).toBeCloseTo(0.9, 1);
});

test('a model that made no forecast is named as the reason why nothing was scored', () => {
  const dataset = weekly([5, 8, 9, 7, 6]);
  const forecasts = ['flat', 'calm'].map((model) => forecastOf(dataset, model, week(2)));
  expect(compareForecasts(dataset, WEEKLY, forecasts).verdict).toMatch(/“CALM” made no forecast.*CALM needs/);
});

test('a baseline without error is not put down to too few dates', () => {
  const dataset = weekly(series(30, () => 0));
  const settings = { ...WEEKLY, horizons: 1 };
  const forecasts = series(10, (index) => week(15 + index)).flatMap((origin) =>
    ['flat', 'trend'].map((model) => forecastOf(dataset, model, origin, settings)),
  );
  expect(compareForecasts(dataset, settings, forecasts).verdict).toMatch(/made on 10 dates\.$/);
});
