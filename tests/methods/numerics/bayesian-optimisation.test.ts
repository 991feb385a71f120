import { expect, test } from 'vitest';
import { minimise } from '../../../src/methods/numerics/bayesian-optimisation.ts';
import { normalCdf } from '../../../src/methods/numerics/distributions.ts';
import { fitGaussianProcess } from '../../../src/methods/numerics/gaussian-process.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';

test('the normal distribution has its tabled values', () => {
  expect(normalCdf(1.959964)).toBeCloseTo(0.975, 6);
  expect(normalCdf(-10) / 7.619853e-24).toBeCloseTo(1, 6);
});

test('a Gaussian process follows a smooth curve and is less sure away from its points', () => {
  const points = [0, 0.1, 0.2, 0.3, 0.4, 0.5].map((x) => [x]);
  const posterior = fitGaussianProcess(
    points,
    points.map(([x]) => Math.sin(5 * x)),
  );
  expect(Math.abs(posterior([0.25]).mean - Math.sin(1.25))).toBeLessThan(0.02);
  expect(posterior([1]).deviation).toBeGreaterThan(5 * posterior([0.25]).deviation);
});

test.each([1, 2, 3])('25 trials find the bottom of a bowl in three dimensions (seed %d)', (seed) => {
  const bowl = ([x, y, z]: number[]) => (x - 0.3) ** 2 + (y - 0.8) ** 2 + (z - 0.5) ** 2;
  const options = { dimensions: 3, trials: 25, start: [1, 0, 0], random: seededRandom(seed) };
  const { best, values } = minimise(bowl, options);
  expect(values[0]).toBe(bowl([1, 0, 0]));
  // 25 points at random come this close about one time in seventy.
  expect(bowl(best)).toBeLessThan(0.0025);
});

test('a flat objective keeps the starting point', () => {
  const options = { dimensions: 2, trials: 8, start: [0.5, 0.5], random: seededRandom(1) };
  expect(minimise(() => 1, options).best).toEqual([0.5, 0.5]);
});
