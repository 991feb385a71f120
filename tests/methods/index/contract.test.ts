import { describe, expect, test } from 'vitest';
import { simulatedSignals } from '../../../bench/simulated-signals.ts';
import { Refusal } from '../../../src/domain/refusal.ts';
import { FAMILY_TITLES } from '../../../src/domain/synthetic-index.ts';
import { MEMBERS } from '../../../src/methods/index/registry.ts';
import { covarianceOf } from '../../../src/methods/numerics/linear-algebra.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';

const { truth, panel } = simulatedSignals(6, 150, 1);
const flat = new Float64Array(150);
const AWKWARD = {
  'one signal': [panel[0]],
  'two signals': panel.slice(0, 2),
  'five periods': simulatedSignals(6, 5, 1).panel,
  'more signals than periods': simulatedSignals(20, 12, 1).panel,
  'identical signals': panel.map(() => panel[0]),
  'a constant signal': [flat, ...panel],
  'only constant signals': panel.map(() => flat),
  'a single spike': panel.map(() => flat.with(70, 12)),
};

test('every family has members, and no two share a name', () => {
  expect(new Set(MEMBERS.map(({ family }) => family))).toEqual(new Set(Object.keys(FAMILY_TITLES)));
  expect(new Set(MEMBERS.map(({ name }) => name)).size).toBe(MEMBERS.length);
});

describe.each(MEMBERS)('$name', (member) => {
  const fit = (signals) => member.fit(signals, seededRandom(1));

  test('follows the simulated epidemic', () => {
    const [, [between, variance]] = covarianceOf([truth, member.latent(fit(panel), panel)]);
    expect(Math.abs(between) / Math.sqrt(variance)).toBeGreaterThan(0.8);
  });

  test('fits plain, repeatable data and leaves the panel alone', () => {
    const copy = structuredClone(panel);
    const fitted = fit(copy);
    member.latent(fitted, copy);
    expect(structuredClone(fitted)).toEqual(fit(panel));
    expect(copy).toEqual(panel);
  });

  test('uses no later period', () => {
    const fitted = fit(panel);
    const whole = member.latent(fitted, panel);
    for (const periods of [5, 61, 149]) {
      const early = panel.map((series) => series.slice(0, periods));
      expect(member.latent(fitted, early)).toEqual(whole.slice(0, periods));
    }
  });

  test('gives finite values for a place where nothing happens', () => {
    expect(member.latent(fit(panel), AWKWARD['only constant signals']).every(Number.isFinite)).toBe(true);
  });

  test.each(Object.entries(AWKWARD))('gives finite values or a reason for %s', (_, signals) => {
    let fitted;
    try {
      fitted = fit(signals);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
      return;
    }
    expect(member.latent(fitted, signals).filter(Number.isFinite)).toHaveLength(signals[0].length);
  });
});
