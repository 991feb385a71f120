import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../src/domain/refusal.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { gainImportance } from '../../../src/methods/trees/index.ts';
import { fit, predict, range, table, uniformColumns } from './tables.ts';

describe('one split, worked by hand', () => {
  const features = table([1, 2, 3, 4]);
  const target = [0, 0, 6, 6];
  const stump = { rounds: 1, depth: 1, rate: 1 };

  // The mean is 3, so each side has G = ±6 and H = 2.
  test.each([
    [{ lambda: 0 }, 3, 36],
    [{ lambda: 1 }, 2, 24],
    [{ lambda: 1, alpha: 3 }, 1, 6],
    [{ lambda: 1, rate: 0.5 }, 1, 24],
    [{ lambda: 1, gamma: 23 }, 2, 24],
    [{ lambda: 1, gamma: 25 }, 0, 0],
    [{ lambda: 1, minChildWeight: 2 }, 2, 24],
    [{ lambda: 1, minChildWeight: 2.5 }, 0, 0],
  ])('%o moves the leaves by %d and gains %d', (settings, step, gain) => {
    const model = fit(features, target, { ...stump, ...settings });
    expect(predict(model, table([-9, 2.5, 2.6, 9]))).toEqual([3 - step, 3 - step, 3 + step, 3 + step]);
    expect(gainImportance(model)[0]).toBeCloseTo(gain, 4);
    expect(model.cover).toEqual(gain ? [4, 2, 2] : [4]);
  });

  test.each([0, 6])('sends missing values to the side whose target is %d', (value) => {
    const model = fit(table([1, 2, 3, 4, NaN]), [...target, value], { ...stump, lambda: 0 });
    expect(predict(model, table([1, 4, NaN]))).toEqual([0, 6, value].map((own) => expect.closeTo(own, 9)));
  });

  test('splits missing values from all others', () => {
    const model = fit(table([1, 1, NaN, NaN]), target, { ...stump, lambda: 0 });
    expect(predict(model, table([-9, 1e30, NaN]))).toEqual([0, 0, 6]);
  });

  test('sends a missing value with the majority when training had none', () => {
    for (const own of [
      [8, 0, 0, 0],
      [0, 0, 0, 8],
    ])
      expect(predict(fit(features, own, { ...stump, lambda: 0 }), table([NaN]))).toEqual([0]);
  });
});

test('every node takes the best split that an exhaustive search finds', () => {
  const cases = fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 2, max: 900 }),
    width: fc.integer({ min: 1, max: 6 }),
    distinct: fc.constantFrom(2, 9, 200),
    missing: fc.constantFrom(0, 0.2),
    lambda: fc.constantFrom(0, 1, 20),
    alpha: fc.constantFrom(0, 2),
    minChildWeight: fc.constantFrom(0, 1, 12),
  });
  const property = fc.property(cases, ({ seed, rows, width, distinct, missing, ...settings }) => {
    const random = seededRandom(seed);
    const columns = uniformColumns(rows, width, random).map((column) =>
      column.map((value) => (random() < missing ? NaN : Math.floor(value * distinct))),
    );
    const target = columns[0].map((value) => Math.sin((9 * value) / distinct || 1) + randomNormal(random));
    const weights = target.map(() => Math.ceil(random() * 4) / 2);
    const model = fit(table(...columns), target, { ...settings, rounds: 1, depth: 5, rate: 1 }, { weights });

    const sums = (own) => [
      own.reduce((sum, row) => sum + weights[row] * (target[row] - model.base[0]), 0),
      own.reduce((sum, row) => sum + weights[row], 0),
    ];
    const score = (g, h) => Math.max(0, Math.abs(g) - settings.alpha) ** 2 / (h + settings.lambda);
    const visit = (node, own, depth) => {
      const [g, h] = sums(own);
      const gainOf = (leftG, leftH) =>
        Math.min(leftH, h - leftH) >= Math.max(settings.minChildWeight, 0.1)
          ? score(leftG, leftH) + score(g - leftG, h - leftH) - score(g, h)
          : 0;
      let best = 0;
      for (const column of depth < 5 ? columns : []) {
        const groups = Map.groupBy(own, (row: number) => column[row]);
        const [missingG, missingH] = sums(groups.get(NaN) ?? []);
        let [leftG, leftH] = [0, 0];
        for (const value of range(0, distinct)) {
          const [moreG, moreH] = sums(groups.get(value) ?? []);
          [leftG, leftH] = [leftG + moreG, leftH + moreH];
          best = Math.max(best, gainOf(leftG, leftH), gainOf(leftG + missingG, leftH + missingH));
        }
      }
      expect(model.cover[node]).toBe(h);
      expect(model.gain[node]).toBeCloseTo(best, 2);
      if (model.column[node] < 0) return;
      const column = columns[model.column[node]];
      const goesLeft = (row) =>
        isNaN(column[row]) ? model.missingLeft[node] : column[row] <= model.threshold[node];
      expect(gainOf(...sums(own.filter(goesLeft)))).toBeCloseTo(best, 2);
      visit(model.child[node], own.filter(goesLeft), depth + 1);
      visit(
        model.child[node] + 1,
        own.filter((row) => !goesLeft(row)),
        depth + 1,
      );
    };
    visit(0, range(0, rows), 0);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

describe('on simulated data', () => {
  const random = seededRandom(2);
  const columns = uniformColumns(2000, 9, random);
  const features = table(...columns);
  const truth = range(0, 2000).map((row) => 4 * columns[2][row] * columns[7][row]);
  const target = truth.map((value) => value + 0.3 * randomNormal(random));
  const [early, late] = [range(0, 1500), range(1500, 2000)];
  const lateError = (model, observed) => {
    const predicted = predict(model, features);
    return Math.sqrt(late.reduce((sum, row) => sum + (predicted[row] - observed[row]) ** 2, 0) / late.length);
  };
  const sampled = { rounds: 150, depth: 3, rate: 0.07, rowSample: 0.6, columnSample: 0.5 };

  test('recovers the function and its columns, with rows and columns sampled', () => {
    const model = fit(features, target, sampled, { rows: early });
    expect(lateError(model, truth)).toBeLessThan(0.14);
    expect(model.cover[0]).toBe(900);
    const importance = gainImportance(model);
    expect(importance[2] + importance[7]).toBeGreaterThan(0.9 * importance.reduce((a, b) => a + b));
  });

  test('the seed settles the result, which survives JSON', () => {
    const model = fit(features, target, sampled);
    expect(fit(features, target, sampled, { random: seededRandom(9) })).not.toEqual(model);
    expect(JSON.parse(JSON.stringify(fit(features, target, sampled)))).toEqual(model);
  });

  test('uses only the chosen rows and columns', () => {
    const options = { rows: early, columns: [7, 4] };
    const model = fit(features, target, { rounds: 10 }, options);
    expect(new Set(model.column)).toEqual(new Set([-1, 4, 7]));
    expect(fit(features, target.slice(0, 1500), { rounds: 10 }, options)).toEqual(model);
  });

  test('a wide table gives the same trees as its useful columns', () => {
    const wide = table(...columns, ...Array(200).fill(Array(2000).fill(1)));
    expect(fit(wide, target, { rounds: 5 })).toEqual({
      ...fit(features, target, { rounds: 5 }),
      columns: 209,
    });
  });

  test('a weight of 2 counts as the row twice', () => {
    const weights = target.map((_, row) => (row < 1500 ? 1 : 2));
    const repeated = fit(features, target, { rounds: 3 }, { rows: [...early, ...late, ...late] });
    expect(
      lateError(fit(features, target, { rounds: 3 }, { weights }), predict(repeated, features)),
    ).toBeLessThan(1e-6);
  });

  test.each([2 ** -40, 2 ** 40])('is the same for a target scaled by %d', (scale) => {
    const scaled = fit(
      features,
      target.map((value) => value * scale),
      { rounds: 5 },
    );
    expect(scaled.threshold).toEqual(fit(features, target, { rounds: 5 }).threshold);
  });

  test('stops early and keeps the round with the least validation error', () => {
    const fractions = [];
    const options = { validation: { rows: late, patience: 10 }, progress: (done) => fractions.push(done) };
    const stopped = fit(features, target, { rounds: 500 }, options);
    const best = stopped.roots.length;
    const models = range(1, best + 11).map((rounds) => fit(features, target, { rounds }, { rows: early }));
    const errors = models.map((model) => lateError(model, target));
    expect(errors.indexOf(Math.min(...errors))).toBe(best - 1);
    expect(stopped).toEqual(models[best - 1]);
    expect(fractions).toEqual([...range(1, best + 11).map((round) => round / 500), 1]);
  });
});

test('fits one row, a constant target, and tables with nothing to split on', () => {
  expect(predict(fit(table([1]), [5]), table([2]))).toEqual([5]);
  expect(predict(fit(table([1, 2]), [0, 0], { lambda: 0 }), table([2]))).toEqual([0]);
  expect(predict(fit(table([NaN, NaN], [3, 3]), [1, 3]), table([1], [1]))).toEqual([2]);
  expect(predict(fit(table([1, 2]), [1, 3], {}, { columns: [] }), table([1]))).toEqual([2]);
});

test('names what is wrong with its input', () => {
  const features = table([1, 2]);
  expect(() => fit(features, [1, 2], {}, { rows: [] })).toThrow(Refusal);
  expect(() => fit(features, [1, NaN])).toThrow('Row 1 has the target NaN');
  expect(() => fit(features, [1, 2], {}, { weights: [-1, 1] })).toThrow('weight -1');
  expect(() => fit(features, [1, 2], {}, { columns: [1] })).toThrow('no column 1');
  expect(() => fit(features, [1, 2], { rowSample: 0 })).toThrow('rowSample');
  expect(() => predict(fit(features, [1, 2]), table([1], [2]))).toThrow('1 columns, not 2');
});
