import { describe, expect, test } from 'vitest';
import { MEDIAN_INDEX, QUANTILE_LEVELS, quantilesAt, type Forecast } from '../../../src/domain/forecast.ts';
import { compareForecasts } from '../../../src/methods/forecast/compare.ts';
import { computeForecasts } from '../../../src/methods/forecast/stages.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { datasetOf, forecastOf, reportsOf, series, START, week, WEEKLY, weekly } from './datasets.ts';

const at = (forecast: Forecast, horizon: number, level = 0.5, place = 0) =>
  quantilesAt(forecast, place, horizon)[QUANTILE_LEVELS.indexOf(level)];
const expectNear = (value: number, truth: number, share: number) =>
  expect(Math.abs(value / truth - 1), `${value} against ${truth}`).toBeLessThan(share);

describe('flat', () => {
  test('adds one past change, up or down, for each step, and stops at zero', () => {
    const forecast = forecastOf(weekly([25, 15]), 'flat', week(1));
    expect([0.1, 0.5, 0.9].map((level) => at(forecast, 1, level))).toEqual([5, 15, 25]);
    expect([0.1, 0.4, 0.6, 0.9].map((level) => at(forecast, 2, level))).toEqual([0, 15, 15, 35]);
  });

  test('counts the steps since the last report', () => {
    const dataset = weekly([50, 70, 60, 65]);
    expectNear(
      at(forecastOf(dataset, 'flat', week(5)), 1, 0.9),
      at(forecastOf(dataset, 'flat', week(3)), 3, 0.9),
      0.06,
    );
  });

  test('repeats the last step of finer reports', () => {
    expect(
      quantilesAt(forecastOf(weekly([1, 2, 30, 40]), 'flat', week(3), { step: 'fortnight' }), 0, 3)[
        MEDIAN_INDEX
      ],
    ).toBe(70);
  });
});

describe.each(['trend', 'pooled', 'auto'])('%s', (model) => {
  test.each([1.15, 0.9])('follows growth by a factor of %d a week', (factor) => {
    const forecast = forecastOf(
      weekly(series(20, (time) => Math.round(2000 * factor ** time))),
      model,
      week(19),
    );
    expectNear(at(forecast, 2), 2000 * factor ** 21, 0.12);
  });

  test('reads weekly growth through the noise of daily counts', () => {
    const random = seededRandom(1, 'daily growth');
    const truth = (day) => 200 * 1.3 ** (day / 7);
    const places = [1, 2, 3, 4].map(() =>
      reportsOf(
        series(21, (day) => Math.round(truth(day) * Math.exp(0.1 * randomNormal(random)))),
        'day',
      ),
    );
    const dataset = datasetOf(places, { cadence: 'day' });
    const forecast = forecastOf(dataset, model, START + 20, { step: 'day', horizons: 7 });
    const total = [0, 1, 2, 3].reduce((sum, place) => sum + at(forecast, 7, 0.5, place), 0);
    expectNear(total / 4, truth(27), 0.15);
  });

  test('does not explode', () => {
    const forecast = forecastOf(weekly(series(8, (time) => 4 ** time)), model, week(7), { horizons: 12 });
    expect(at(forecast, 12)).toBeGreaterThan(4 ** 7);
    expect(at(forecast, 12)).toBeLessThan(10 * 4 ** 7);
  });

  test.each([0, 1])('is not carried away by a backlog %d weeks ago', (ago) => {
    const places = [0, 1, 2].map((place) => series(30, (time) => 100 + ((time * 7 + place * 3) % 11)));
    places[0][29 - ago] = 2000;
    expectNear(at(forecastOf(weekly(...places), model, week(29)), 2), 130, ago ? 0.4 : 3);
  });

  test('is less sure of a place that has stopped reporting, and says so', () => {
    const values = series(30, (time) => 100 + ((time * 7) % 11));
    const forecast = forecastOf(weekly(values, values, values.slice(0, 20)), model, week(29));
    expect(at(forecast, 1, 0.95, 2)).toBeGreaterThan(at(forecast, 1, 0.95, 0));
    expect(forecast.notes[0]).toMatch(/Less certain.*Place 2/);
  });

  test('takes a silent place to have followed the others, and not them to follow one early report', () => {
    const falling = series(30, (time) => Math.round(1000 * 0.7 ** Math.max(0, time - 25)));
    const steady = falling.slice(0, 26);
    const silent = forecastOf(weekly(steady, ...series(9, () => falling)), model, week(29));
    expect(at(silent, 1)).toBeLessThan(350);
    const early = forecastOf(weekly(...series(9, () => steady), falling.slice(0, 27)), model, week(26));
    expectNear(at(early, 1), 1000, 0.1);
  });

  test('expects few cases where there have long been none, also in the whole area', () => {
    const places = series(14, (place) => series(30, (time) => Number(time === 2 * place)));
    const forecast = forecastOf(weekly(...places), model, week(29));
    expect(at(forecast, 4, 0.975)).toBeLessThanOrEqual(2);
    expect(forecast.whole[QUANTILE_LEVELS.indexOf(0.025)]).toBeLessThanOrEqual(1);
  });

  test('keeps a weekday pattern', () => {
    const pattern = [20, 150, 120, 110, 100, 100, 0];
    const dataset = datasetOf([
      reportsOf(
        series(70, (day) => pattern[day % 7]),
        'day',
      ),
    ]);
    const forecast = forecastOf(dataset, model, START + 69, { step: 'day', horizons: 7 });
    pattern.forEach((truth, day) => expect(Math.abs(at(forecast, day + 1) - truth)).toBeLessThan(15));
  });

  test('forecasts a small fraction as it would the same level in other units', () => {
    const forecastIn = (unit: number) => {
      const reports = reportsOf(series(20, (time) => unit * 1.1 ** (time + 1)));
      return at(forecastOf(datasetOf([reports], { kind: 'level' }), model, week(19)), 2) / unit;
    };
    expectNear(forecastIn(1e-5), 1.1 ** 22, 0.1);
    expectNear(forecastIn(1e-5), forecastIn(1e-2), 0.001);
  });
});

test('on simulated seasonal epidemics, models beat the baseline with honest intervals', () => {
  const random = seededRandom(5);
  const places = series(10, (place) => 20 * 1.4 ** place).map((size) => {
    let drift = 0;
    return series(200, (time) => {
      drift = 0.9 * drift + 0.08 * randomNormal(random);
      const expected = size * Math.exp(1.5 * Math.sin((2 * Math.PI * time) / 52) + drift);
      return Math.max(0, Math.round(expected + Math.sqrt(expected) * randomNormal(random)));
    });
  });
  const dataset = weekly(...places);
  const wanted = ['auto', 'pooled', 'trend', 'flat'].flatMap((model) =>
    series(13, (index) => week(144 + 4 * index)).map((origin) => ({ model, origin })),
  );
  const { overall } = compareForecasts(dataset, WEEKLY, computeForecasts(dataset, WEEKLY, wanted));
  expect(overall.at(-1).model).toBe('flat');
  const scores = overall.find(({ model }) => model === 'auto');
  expect(scores.relativeWis).toBeLessThan(0.6);
  expectNear(scores.coverage95, 0.95, 0.05);
  expectNear(scores.coverage50, 0.5, 0.35);
}, 60_000);

test('through a simulated first wave, auto beats the baseline eight weeks ahead', () => {
  const random = seededRandom(1, 'first wave');
  const places = series(8, (place) => 18 + (place % 4)).map((peak) =>
    series(40, (time) =>
      Math.round((2000 * Math.exp(0.1 * randomNormal(random))) / Math.cosh(0.15 * (time - peak)) ** 2),
    ),
  );
  const [dataset, settings] = [weekly(...places), { ...WEEKLY, horizons: 8 }];
  const wanted = ['auto', 'flat'].flatMap((model) =>
    series(12, (index) => week(8 + 2 * index)).map((origin) => ({ model, origin })),
  );
  const { overall } = compareForecasts(dataset, settings, computeForecasts(dataset, settings, wanted));
  expect(overall.find(({ model }) => model === 'auto').relativeWis).toBeLessThan(0.75);
});

test('auto takes weight from a member that has been wrong', () => {
  const flatShare = (values: number[]) =>
    Number(/No change (\d+)%/.exec(forecastOf(weekly(values), 'auto', week(29)).notes[0])[1]);
  expect(flatShare(series(30, (time) => Math.round(100 * 1.15 ** time)))).toBeLessThan(5);
  expect(flatShare(series(30, () => 100))).toBe(12);
});
