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
  const power = Math.sqrt(togetherness);
  expect((high + 1) / (median + 1)).toBeCloseTo((151 / 101) ** power);
  // The mean of (x + 1)^power for x evenly between 0 and 200, which is scaled back to 101.
  const mean = (201 ** (power + 1) - 1) / (200 * (power + 1));
  expect(median).toBeCloseTo((101 * 101 ** power) / mean - 1, 1);
});
