import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Refusal } from '../../../src/domain/refusal.ts';
import { COINTEGRATION, johansen } from '../../../src/methods/index/families/cointegration.ts';
import { kalmanFilter, kalmanSmoother } from '../../../src/methods/index/families/kalman.ts';
import { STATE_SPACE } from '../../../src/methods/index/families/state-space.ts';
import { dot } from '../../../src/methods/numerics/linear-algebra.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { simulatePanel, standardise } from './dynamics-panel.ts';

const MEMBERS = [...STATE_SPACE, ...COINTEGRATION];
const fit = (member, panel) => member.fit(panel, seededRandom(1));
const latent = (member, panel) => member.latent(fit(member, panel), panel);
const agreement = (left, right) => Math.abs(dot(standardise(left), standardise(right))) / left.length;
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe('against statsmodels', () => {
  const { panel } = simulatePanel(120, 3, 0.95);

  it('filters and smooths as DynamicFactor does with known parameters', () => {
    const model = { loadings: [0.5, 0.4, 0.3], noise: [0.2, 0.3, 0.4], persistence: 0.9, shock: 1 };
    const { means, logLikelihood } = kalmanFilter(model, panel);
    expect([means[0], means[60], logLikelihood]).toEqual(near([1.62016088, 0.26396191, -10.61205442], 6));
    const smoothed = kalmanSmoother(model, panel);
    expect([smoothed.means[0], smoothed.means[60], smoothed.variances[60]]).toEqual(
      near([1.86931055, 0.38579602, 0.29696126], 6),
    );
  });

  it('reaches the fit of DynamicFactor by EM', () => {
    const { model } = fit(STATE_SPACE[0], panel);
    expect([...model.noise, model.persistence]).toEqual(near([0.1538, 0.2794, 0.3279, 0.9127], 2));
    const loadings = model.loadings.map((loading) => Math.abs(loading) * Math.sqrt(model.shock));
    expect(loadings).toEqual(near([0.381, 0.3516, 0.3395], 2));
    const everyTenth = latent(STATE_SPACE[0], panel).filter((_, period) => period % 10 === 9);
    const reference = Float64Array.from([
      -0.2752, -1.4331, 1.2018, 4.2684, 1.2834, 1.6413, -2.2571, -3.0141, -0.1763, -2.7682, 4.997, 3.1936,
    ]);
    expect(agreement(everyTenth, reference)).toBeGreaterThan(0.99999);
  });

  it.each([
    [1, [127.94992118, 60.33848323, 6.72182861], [1, 0.93889633, 0.87090338]],
    [2, [89.80596818, 39.55028247, 5.51745651], [1, 0.94707879, 0.85048571]],
  ])('gives the traces and trend of coint_johansen with %i lags', (lags, traces, trend) => {
    expect(johansen(panel, lags).traces).toEqual(near(traces, 6));
    const weights = fit(COINTEGRATION[lags - 1], panel);
    expect(weights.map((weight) => weight / weights[0])).toEqual(near(trend, 6));
  });
});

describe('on simulated truth', () => {
  it.each(MEMBERS)('$name recovers the shared series better than the best signal', (member) => {
    const { panel, truth } = simulatePanel(400, 6, 0.99);
    expect(agreement(latent(member, panel), truth)).toBeGreaterThan(agreement(panel[0], truth) + 0.02);
  });

  it.each([1, 2, 3])('finds the rank of 4 signals with %i trends', (count) => {
    const found = Array.from({ length: 40 }, (_, seed) => {
      const random = seededRandom(seed, count);
      const trends = Array.from({ length: count }, () => {
        let level = 0;
        return Float64Array.from({ length: 400 }, () => (level += 0.3 + randomNormal(random)));
      });
      const panel = [0, 1, 2, 3].map((at) => trends[at % count].map((value) => value + randomNormal(random)));
      return johansen(panel, 2).rank;
    });
    expect(found.filter((rank) => rank === 4 - count).length).toBeGreaterThanOrEqual(34);
  });

  it('follows a signal that stops working better with a time-varying model', () => {
    const { panel, truth } = simulatePanel(600, 4, 0.9);
    const random = seededRandom(2);
    panel[0] = panel[0].map((value, period) => (period < 450 ? value : randomNormal(random)));
    const [fixed, varying] = [STATE_SPACE[0], STATE_SPACE[3]].map((member) =>
      agreement(latent(member, panel).slice(480), truth.slice(480)),
    );
    expect(varying).toBeGreaterThan(fixed);
  });
});

it.each(MEMBERS)('$name copes with repeated and flat signals, and uses no later period', (member) => {
  fc.assert(
    fc.property(fc.integer({ min: 44, max: 200 }), fc.integer({ min: 1, max: 18 }), (periods, signals) => {
      const { panel } = simulatePanel(periods, signals, 0.95, periods);
      panel.push(panel[0], new Float64Array(periods));
      const fitted = fit(member, panel);
      const whole = member.latent(fitted, panel);
      expect(whole.every(Number.isFinite)).toBe(true);
      const early = panel.map((signal) => signal.slice(0, 20));
      expect(member.latent(fitted, early)).toEqual(whole.slice(0, 20));
    }),
    { seed: 1, numRuns: 15 },
  );
});

it.each(MEMBERS)('$name refuses short and flat panels', (member) => {
  expect(() => fit(member, simulatePanel(4, 3, 0.9).panel)).toThrow(Refusal);
  expect(() => fit(member, [new Float64Array(60), new Float64Array(60)])).toThrow(Refusal);
});
