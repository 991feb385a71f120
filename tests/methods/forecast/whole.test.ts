import { expect, test } from 'vitest';
import { QUANTILE_LEVELS, centralInterval } from '../../../src/domain/forecast.ts';
import { wholeAreaQuantiles } from '../../../src/methods/forecast/whole.ts';

/** Two places, each forecast evenly between 0 and 100. */
function totalOf(...courses: ((time: number) => number)[]) {
  const quantiles = Float64Array.from(courses.flatMap(() => QUANTILE_LEVELS.map((level) => 100 * level)));
  const places = courses.map((course) => ({
    values: Float64Array.from({ length: 31 }, (_, time) => course(time)),
  }));
  return centralInterval(
    wholeAreaQuantiles({ horizons: 1, quantiles }, { places, length: 31, width: 1 }),
    50,
  );
}
const [up, down] = [(time) => 10 + (time % 2), (time) => 11 - (time % 2)];

test.each([
  ['move as one', up, 0.9],
  ['cancel', down, 0.4],
])('the total of places that %s has the hand-worked spread', (_, other, togetherness) => {
  const { median, high } = totalOf(up, other);
  expect(median).toBeCloseTo(100);
  expect(high).toBeCloseTo(100 + 50 * Math.sqrt(togetherness));
});
