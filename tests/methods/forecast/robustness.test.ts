import { describe, expect, test } from 'vitest';
import { QUANTILE_LEVELS, quantilesAt, type Forecast } from '../../../src/domain/forecast.ts';
import { seededRandom, randomNormal, type Random } from '../../../src/methods/numerics/random.ts';
import { sum } from '../../../src/methods/numerics/summaries.ts';
import { datasetOf, forecastOf, reportsOf, series, START, week, weekly } from './datasets.ts';

const at = (forecast: Forecast, place: number, level = 0.5, horizon = 1) =>
  quantilesAt(forecast, place, horizon)[QUANTILE_LEVELS.indexOf(level)];
const shareOf = (flags: boolean[]) => flags.filter(Boolean).length / flags.length;
const noisy = (expected: number, random: Random) =>
  Math.max(0, Math.round(expected + Math.sqrt(expected + (0.08 * expected) ** 2) * randomNormal(random)));
const isFlagged = ({ notes }: Forecast) => notes.some((note) => note.includes('incomplete'));

function poisson(expected: number, random: Random): number {
  let count = 0;
  for (let product = random(); product > Math.exp(-expected); product *= random()) count++;
  return count;
}

function expectNear(value: number, truth: number, share: number) {
  expect(Math.abs(value / truth - 1), `${value} against ${truth}`).toBeLessThan(share);
}

/** Twelve simulated places, steady at 200 cases a period. */
function steady(periods: number) {
  const random = seededRandom(3);
  return Array.from({ length: 12 }, () => series(periods, () => noisy(200, random)));
}

describe('a short history', () => {
  test.each([0.8, 1, 1.3])('three weeks of growth by %d give intervals that hold the truth', (factor) => {
    const random = seededRandom(1);
    const places = series(40, (place) => 20 + 10 * place).map((size) =>
      series(7, (time) => noisy(size * factor ** time, random)),
    );
    const forecast = forecastOf(weekly(...places), 'auto', week(2));
    const held = places.flatMap((values, place) =>
      [1, 2, 3, 4].map(
        (horizon) =>
          at(forecast, place, 0.025, horizon) <= values[2 + horizon] &&
          values[2 + horizon] <= at(forecast, place, 0.975, horizon),
      ),
    );
    expect(shareOf(held)).toBeGreaterThan(0.9);
    expectNear(
      sum(places.map((_, place) => at(forecast, place))),
      sum(places.map((values) => values[3])),
      0.25,
    );
    expect(isFlagged(forecast)).toBe(false);
  });

  test.each([[[40]], [[40, 40, 40]], [[0, 0, 0]]])('%j leaves no model certain', (values) => {
    for (const model of ['flat', 'auto']) {
      const forecast = forecastOf(weekly(values), model, week(values.length - 1));
      expect(at(forecast, 0, 0.975)).toBeGreaterThanOrEqual(1.2 * values[0] + 1);
    }
  });
});

describe('mostly zero counts', () => {
  test.each([0.03, 0.1, 0.4])('at %d a week, upper quantiles are passed as seldom as they say', (rate) => {
    const random = seededRandom(2);
    const places = Array.from({ length: 60 }, () => series(60, () => poisson(rate, random)));
    const forecast = forecastOf(weekly(...places), 'auto', week(59));
    for (const level of [0.9, 0.975, 0.99]) {
      const passed = places.flatMap((_, place) =>
        series(200, () => poisson(rate, random)).map((outcome) => outcome > at(forecast, place, level)),
      );
      expect(shareOf(passed)).toBeLessThan(1.5 * (1 - level));
    }
    expect(shareOf(places.map((_, place) => at(forecast, place) === 0))).toBeGreaterThan(0.7);
    expect(shareOf(places.map((_, place) => at(forecast, place, 0.975) <= 3))).toBeGreaterThan(0.9);
  });

  test('a place with no case yet may still have one', () => {
    const forecast = forecastOf(weekly(series(150, () => 0)), 'auto', week(149));
    expect([at(forecast, 0, 0.9), at(forecast, 0, 0.99)]).toEqual([0, 1]);
  });
});

test('places that have just appeared or have stopped keep their level, with wider intervals', () => {
  const places = steady(40);
  places[0].fill(NaN, 0, 39);
  places[1].fill(NaN, 32);
  const forecast = forecastOf(weekly(...places), 'auto', week(39));
  const width = (place: number) => at(forecast, place, 0.975) - at(forecast, place, 0.025);
  for (const place of [0, 1]) {
    expectNear(at(forecast, place), 200, 0.25);
    expect(width(place)).toBeGreaterThan(width(2));
  }
});

describe('an incomplete last week', () => {
  test('daily reports that end mid-week are not a fall', () => {
    const dataset = datasetOf(steady(73).map((values) => reportsOf(values, 'day')));
    for (const origin of [START + 72, START + 76])
      expectNear(at(forecastOf(dataset, 'auto', origin), 0), 1400, 0.1);
  });

  test('a report of three days is scaled to its week', () => {
    const partial = { firstDay: week(19) + 1, lastDay: week(19) + 3, knownDay: week(19) + 3, value: 86 };
    const dataset = datasetOf(steady(20).map((values) => [...reportsOf(values), partial]));
    expectNear(at(forecastOf(dataset, 'auto', week(20)), 0), 200, 0.15);
  });

  test.each([
    { weeks: 30, late: 12, share: 0.5 },
    { weeks: 30, late: 12, share: 0.2 },
    { weeks: 30, late: 5, share: 0 },
    { weeks: 4, late: 12, share: 0.3 },
  ])('$late places reporting $share of week $weeks are not believed', ({ weeks, late, share }) => {
    const places = steady(weeks);
    for (const values of places.slice(0, late)) values[weeks - 1] = Math.round(share * values[weeks - 1]);
    const forecast = forecastOf(weekly(...places), 'auto', week(weeks - 1));
    expect(isFlagged(forecast)).toBe(true);
    for (const horizon of [1, 4]) {
      expectNear(at(forecast, 0, 0.5, horizon), 200, 0.3);
      expect(at(forecast, 0, 0.95, horizon)).toBeGreaterThan(200);
    }
  });

  test('a fall that the next report confirms is believed', () => {
    const places = steady(30).map((values) =>
      values.map((value, time) => Math.round(time < 28 ? value : value / 2)),
    );
    const forecast = forecastOf(weekly(...places), 'auto', week(29));
    expect(isFlagged(forecast)).toBe(false);
    expect(at(forecast, 0)).toBeLessThan(130);
  });

  test('a steep decline that was already under way is believed', () => {
    const forecast = forecastOf(
      weekly(series(10, (time) => Math.round(1e5 * 0.55 ** time))),
      'auto',
      week(9),
    );
    expect(isFlagged(forecast)).toBe(false);
    expect(at(forecast, 0)).toBeLessThan(1e5 * 0.55 ** 9);
  });
});

test('a level that goes below zero is not forecast as zero, but one slip is passed over', () => {
  const frost = series(20, (time) => 5 - time);
  const beds = series(20, (time) => (time === 10 ? -1 : 40));
  const dataset = datasetOf([reportsOf(frost), reportsOf(beds)], { kind: 'level' });
  const forecast = forecastOf(dataset, 'auto', week(19));
  expect([...forecast.placeIds]).toEqual([2]);
  expect(forecast.notes[0]).toMatch(/below zero.*: Place 0\.$/);
  expect([...forecastOf(dataset, 'flat', week(5)).placeIds]).toEqual([1, 2]);
});
