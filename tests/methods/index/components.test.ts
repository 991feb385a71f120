import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulatedSignals } from '../../../bench/simulated-signals.ts';
import { FACTOR } from '../../../src/methods/index/families/factor.ts';
import { ICA } from '../../../src/methods/index/families/ica.ts';
import { PCA } from '../../../src/methods/index/families/pca.ts';
import { SPARSE_FILTERING, sparsity } from '../../../src/methods/index/families/sparse-filtering.ts';
import { covarianceOf, dot, symmetricEigen } from '../../../src/methods/numerics/linear-algebra.ts';
import { minimise } from '../../../src/methods/numerics/minimise.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';

const { panel } = simulatedSignals(6, 120, 1);
const named = (name) => [...PCA, ...FACTOR, ...ICA].find((member) => member.name === name);

// From scikit-learn 1.9.1 (PCA, FactorAnalysis, FastICA; tol 1e-10), scaled to length 1.
test.each([
  ['PCA', [0.40254, 0.40693, 0.41239, 0.41221, 0.40662, 0.40871]],
  ['PCA, extremes clipped', [0.39517, 0.4115, 0.41062, 0.41276, 0.41035, 0.40884]],
  ['Factor analysis, 1 factor', [0.16063, 0.49536, 0.20829, 0.65266, 0.18, 0.47652]],
  ['Factor analysis, 2 factors', [0.29246, 0.40131, 0.55732, 0.50651, 0.3234, 0.28578]],
  ['ICA, 2 components', [0.58804, 0.08711, 0.54658, 0.12495, 0.56358, 0.121]],
  ['ICA, 2 components, by kurtosis', [0.59391, 0.06153, 0.54913, 0.10132, 0.56762, 0.09739]],
])('%s has the weights of scikit-learn', (name, expected) => {
  const weights = named(name).fit(panel, seededRandom(1));
  expected.forEach((weight, signal) => expect(weights[signal]).toBeCloseTo(weight, 2));
});

// Period 118 has the weights of periods 56 to 111, here fitted by scikit-learn and aligned by numpy.polyfit.
test.each([
  ['Rolling PCA, 56 periods', -1.97208],
  ['Rolling ICA, 56 periods', -2.18203],
])('%s has the value of scikit-learn', (name, expected) => {
  const member = named(name);
  expect(member.latent(member.fit(panel, seededRandom(1)), panel)[118]).toBeCloseTo(expected, 2);
});

test.each(['Rolling PCA, 14 periods', 'Rolling ICA, 28 periods'])(
  '%s keeps one sign and scale through a flat spell',
  (name) => {
    const wave = Float64Array.from({ length: 200 }, (_, at) => Math.max(0, Math.sin(at / 15)));
    const member = named(name);
    const latent = member.latent(member.fit([wave, wave], seededRandom(1)), [wave, wave]);
    latent.forEach((value, at) => expect(value).toBeCloseTo(Math.SQRT2 * wave[at], 9));
  },
);

test('sparsity of a hand-worked case', () => {
  // Features (1, 0) and (0, 1) soften to √1.01 and 0.1. All four lengths are equal, so each period adds their sum over √1.02.
  const { value } = sparsity([Float64Array.of(1, 0), Float64Array.of(0, 1)], 2)([1, 0, 0, 1]);
  expect(value).toBeCloseTo((2 * (Math.sqrt(1.01) + 0.1)) / Math.sqrt(1.02), 5);
});

test('the gradient of sparsity matches finite differences, and minimising lowers it', () => {
  const random = seededRandom(2);
  const objective = sparsity(
    panel.map((series) => series.subarray(0, 117)),
    3,
  );
  const point = Array.from({ length: 18 }, () => randomNormal(random));
  const { value, gradient } = objective(point);
  point.forEach((weight, at) => {
    const moved = (by) => objective(point.with(at, weight + by)).value;
    expect(gradient[at]).toBeCloseTo((moved(2e-3) - moved(-2e-3)) / 4e-3, 2);
  });
  expect(objective(minimise(objective, point, 40)).value).toBeLessThan(0.95 * value);
});

test('sparse filtering follows the epidemic beside a signal of pure noise', () => {
  for (let seed = 0; seed < 10; seed++) {
    const random = seededRandom(seed, 'noise');
    const simulated = simulatedSignals(5, 200, seed);
    const signals = [...simulated.panel, simulated.truth.map(() => randomNormal(random))];
    const member = SPARSE_FILTERING[1];
    const [, [between, variance]] = covarianceOf([
      simulated.truth,
      member.latent(member.fit(signals, random), signals),
    ]);
    expect(between / Math.sqrt(variance)).toBeGreaterThan(0.8);
  }
});

test('minimise finds the floor of the Rosenbrock valley', () => {
  const valley = ([x, y]) => ({
    value: (1 - x) ** 2 + 100 * (y - x * x) ** 2,
    gradient: [-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)],
  });
  for (const value of minimise(valley, [0, 0], 200)) expect(value).toBeCloseTo(1, 4);
});

test('eigenvectors are orthonormal, ordered, and satisfy A v = λ v', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 20 }),
      fc.integer({ min: 5, max: 40 }),
      fc.nat(),
      (signals, periods, seed) => {
        const matrix = covarianceOf(simulatedSignals(signals, periods, seed).panel);
        const { values, vectors } = symmetricEigen(matrix);
        expect(values).toEqual(values.toSorted((left, right) => right - left));
        const errors = vectors.flatMap((vector, k) =>
          matrix.flatMap((row, at) => [
            dot(row, vector) - values[k] * vector[at],
            dot(vector, vectors[at]) - Number(at === k),
          ]),
        );
        expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-10);
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});
