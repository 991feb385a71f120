import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startingSettings, STARTING_CARE } from '../../src/domain/decisions.ts';
import { QUANTILE_LEVELS } from '../../src/domain/forecast.ts';
import { alertsOf, describeAlerts } from '../../src/methods/decisions/alerts.ts';
import { chanceAbove } from '../../src/methods/decisions/chances.ts';
import { decisionsOf } from '../../src/methods/decisions/decisions.ts';
import { needsOf } from '../../src/methods/decisions/needs.ts';
import { reproductionNumbers } from '../../src/methods/decisions/reproduction.ts';
import { serialWeights } from '../../src/methods/decisions/serial-interval.ts';
import { seededRandom } from '../../src/methods/numerics/random.ts';
import { mean, sum } from '../../src/methods/numerics/summaries.ts';

const signal: any = { id: 1, name: 'cases', unit: '', kind: 'new', cadence: 'week' };
const quantiles = (at) => Float64Array.from(QUANTILE_LEVELS, at);
const tableOf = (...rows: number[][]): any => ({
  signal,
  step: 'week',
  places: rows.map((_, id) => ({ id: id + 1, name: `P${id + 1}`, population: id ? null : 20_000 })),
  days: Int32Array.from(rows[0], (_, week) => 7 * week),
  values: Float64Array.from(rows.flat()),
});

/** Daily counts, reported every `span` days. */
function viewOf(cadence: string, span: number, ...rows: number[][]): any {
  const places = rows.map((daily, id) => {
    const lastDay = Int32Array.from({ length: daily.length / span }, (_, at) => span * (at + 1) + 3);
    const value = Float64Array.from(lastDay, (_, at) => sum(daily.slice(at * span, (at + 1) * span)));
    const firstDay = lastDay.map((day) => day - span + 1);
    return { placeId: id + 1, name: `P${id + 1}`, firstDay, lastDay, reportDays: lastDay, value };
  });
  return { signal: { ...signal, cadence }, places, repairs: [] };
}

function poisson(expected: number, random) {
  let count = 0;
  for (let time = -Math.log(random()); time < expected; time -= Math.log(random())) count++;
  return count;
}

function renewal(reproduction: number, interval, start: number, random) {
  const weights = serialWeights(interval);
  const daily = Array(7).fill(start);
  while (daily.length < 56) {
    daily.push(
      poisson(
        reproduction * sum(weights.map((weight, lag) => weight * (daily[daily.length - lag] ?? 0))),
        random,
      ),
    );
  }
  return daily;
}

test('chances are read between the quantiles, and stop at 1% and 99%', () => {
  const uniform = quantiles((level) => 100 * level);
  expect(chanceAbove(uniform, 62, false)).toBeCloseTo(0.38);
  expect(chanceAbove(uniform, 62, true)).toBeCloseTo(0.375);
  expect([chanceAbove(uniform, 0, true), chanceAbove(uniform, 500, true)]).toEqual([0.99, 0.01]);
  expect(
    chanceAbove(
      quantiles((level) => (level <= 0.6 ? 0 : 1)),
      0,
      true,
    ),
  ).toBeCloseTo(0.375);
  expect(
    chanceAbove(
      quantiles(() => 5),
      5,
      true,
    ),
  ).toBe(0.01);
  expect(
    chanceAbove(
      quantiles(() => 5),
      4.9,
      true,
    ),
  ).toBe(0.99);
});

test('a higher threshold is never likelier to be passed', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9), { minLength: 23, maxLength: 23 }), fc.nat(10), (values, threshold) => {
      const sorted = Float64Array.from(values).sort();
      return chanceAbove(sorted, threshold, true) >= chanceAbove(sorted, threshold + 1, true);
    }),
    { seed: 1 },
  );
});

test('beds are admissions a day times the stay, and supplies are rounded up', () => {
  const care = { ...STARTING_CARE, supplies: [{ name: 'Litres', perCase: 1.1 }] };
  expect(needsOf(700, 'week', care)).toEqual([60, 770]);
  expect(needsOf(1, 'week', care)).toEqual([1, 2]);
  expect(needsOf(0, 'day', care)).toEqual([0, 0]);
});

test('a rate needs a population, and the whole area uses its own forecast', () => {
  const one = [...quantiles((level) => 100 * level)];
  const whole = quantiles((level) => 50 + 100 * level);
  const forecast: any = {
    origin: 7,
    horizons: 1,
    placeIds: Int32Array.of(1, 2),
    quantiles: Float64Array.from([...one, ...one]),
    whole,
  };
  const input = { forecast, observed: tableOf([1, 20], [1, NaN]), targetDays: [14] };
  const view = decisionsOf(input, {
    ...startingSettings('cases'),
    thresholds: { week: { value: 35, rate: true } },
  });
  const [first, second] = view.places.map(({ prospects }) => prospects[0]);
  expect(first).toMatchObject({ passing: expect.closeTo(0.295), rising: expect.closeTo(0.795) });
  expect(second).toMatchObject({ passing: null, rising: null });
  expect(view.whole!.prospects[0].needs).toEqual([
    { median: 9, cautious: 12 },
    { median: 100, cautious: 140 },
  ]);
  expect(view.assumptions).toMatch(/^Starting values/);
  expect(
    decisionsOf(input, { ...view.settings, thresholds: { day: { value: 1, rate: false } } }).threshold,
  ).toBeNull();
});

test('alerts match hand-worked values from three periods of history', () => {
  expect(alertsOf(tableOf([10, 20, 30, 51]))).toMatchObject([
    { day: 21, expected: 20, limit: 50, score: 3.1 },
  ]);
  expect(alertsOf(tableOf([10, 20, 30, 50]))).toEqual([]);
  expect(alertsOf(tableOf([9, 9, 9, 17, 17, 21]))).toMatchObject([{ day: 35, method: 'C2', score: 4 }]);
  expect(alertsOf(tableOf([0, 0, 0, 0, 1]))).toEqual([]);
  expect(alertsOf(tableOf([0, 0, 0, 0, 2]))).toHaveLength(1);
  expect(describeAlerts(tableOf([1, 1, 90]), [])).toMatch(/need 3 known weeks/);
});

test('a place that starts to report raises no alert for the whole area', () => {
  expect(alertsOf(tableOf([5, 5, 5, 5, 5], [NaN, NaN, NaN, 900, 900]))).toEqual([]);
});

test.each([0.2, 3, 50])('steady Poisson counts of %s raise few false alerts', (level) => {
  const random = seededRandom(1, level);
  expect(
    alertsOf(tableOf(Array.from({ length: 3000 }, () => poisson(level, random)))).length / 3000,
  ).toBeLessThan(0.025);
});

test('the serial interval keeps its mean', () => {
  const weights = serialWeights({ mean: 8.4, deviation: 3.8 });
  expect(sum(weights.map((weight, lag) => weight * lag))).toBeCloseTo(8.4, 1);
});

test('ten cases a day give the posterior Gamma(71, 70.2)', () => {
  const { estimate } = reproductionNumbers(viewOf('day', 1, Array(70).fill(10))).whole.latest;
  expect(estimate).toEqual({
    low: expect.closeTo(0.79, 2),
    median: expect.closeTo(1.0067, 3),
    high: expect.closeTo(1.26, 2),
  });
});

test('there is no estimate from few cases, a short history or reports far apart', () => {
  const latest = (view) => reproductionNumbers(view).whole.latest.estimate;
  expect(latest(viewOf('day', 1, Array(70).fill(1)))).toBe('few-cases');
  expect(latest(viewOf('day', 1, Array(9).fill(50)))).toBe('short-history');
  expect(latest(viewOf('day', 1, [4]))).toBe('short-history');
  expect(latest(viewOf('irregular', 35, Array(140).fill(50)))).toBeTypeOf('string');
  expect(latest(viewOf('week', 7))).toBeTypeOf('string');
});

const EPIDEMICS = [
  [1.4, 5, 4, 5],
  [0.85, 5, 8, 150],
  [1.15, 2.6, 1.5, 15],
  [2, 15.3, 9.3, 15],
];
test.each(EPIDEMICS)(
  'a simulated R of %s is recovered from daily and weekly reports',
  (truth, days, deviation, start) => {
    const interval = { mean: days, deviation };
    const random = seededRandom(1, truth);
    const epidemics = Array.from({ length: 200 }, () => renewal(truth, interval, start, random));
    for (const view of [
      viewOf('day', 1, ...epidemics),
      viewOf('week', 7, ...epidemics),
      viewOf('irregular', 4, ...epidemics),
    ]) {
      const { places, whole } = reproductionNumbers(view, interval);
      const estimates: any[] = places
        .map(({ latest }) => latest.estimate)
        .filter((one) => one !== 'few-cases');
      const covered = mean(estimates.map(({ low, high }) => Number(low <= truth && truth <= high)));
      expect(covered).toBeGreaterThan(0.9);
      expect(Math.abs(whole.median.at(-1)! / truth - 1)).toBeLessThan(0.03);
    }
  },
);

test('the latest estimates and alerts are the same without the distant past', () => {
  const random = seededRandom(3);
  const daily = Array.from({ length: 1400 }, (_, day) => poisson(30 + 20 * Math.sin(day / 40), random));
  for (const view of [viewOf('day', 1, daily), viewOf('week', 7, daily)]) {
    const [all, recent] = [false, true].map((recent) => reproductionNumbers(view, undefined, { recent }));
    expect(recent.days.length).toBeLessThan(all.days.length / 2);
    expect(recent.whole.latest).toEqual(all.whole.latest);
  }
  const table = tableOf([5, 5, 5, 5, 40, 5, 5, 5, 5, 5, 5, 5, 90]);
  expect(alertsOf(table)).toHaveLength(2);
  expect(alertsOf(table, { first: 12 })).toEqual(alertsOf(table).slice(0, 1));
  const pair = tableOf([5, 5, 5, 5, 40], [5, 5, 5, 5, 90]);
  for (const only of [2, null])
    expect(alertsOf(pair, { only }).map(({ placeId }) => placeId)).toEqual([only]);
});
