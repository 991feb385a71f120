// How values relate to earlier ones.
import { quantileOfSorted } from '../numerics/summaries.ts';
import { scratch } from './buffers.ts';
import { type Calculator, family, range } from './calculator.ts';
import { meanOf, type Sample, varianceOf } from './sample.ts';

const LAST_LAG = 9;
const SUMMARY_LAGS = 40;
const correlationSpace = scratch();
const covarianceSpace = scratch();
const weightSpace = scratch();

function autocorrelation(sample: Sample, lag: number): number {
  return lag >= sample.length || sample.variance <= 1e-8 ? NaN : sample.autocovariance(lag) / sample.variance;
}

const summaries: Calculator = {
  features: [
    ['mean', 'Average'],
    ['median', 'Median'],
    ['var', 'Variability of the'],
  ].map(([summary, word]) => [
    `agg_autocorrelation__f_agg_"${summary}"__maxlag_${SUMMARY_LAGS}`,
    `${word} autocorrelation of {}`,
  ]),
  fill(sample, out, at) {
    if (sample.variance < 1e-10) {
      out.fill(0, at, at + 3);
      return;
    }
    const lags = Math.min(SUMMARY_LAGS, sample.length - 1);
    const correlations = correlationSpace(lags);
    for (let lag = 1; lag <= lags; lag++)
      correlations[lag - 1] = sample.autocovariance(lag) / sample.variance;
    out[at] = meanOf(correlations, 0, lags);
    out[at + 2] = varianceOf(correlations, 0, lags);
    out[at + 1] = quantileOfSorted(correlations.sort(), 0.5);
  },
};

/** By the Durbin-Levinson recursion, for lags below half the length. */
const partial: Calculator = {
  features: range(0, LAST_LAG).map((lag) => [
    `partial_autocorrelation__lag_${lag}`,
    `Partial autocorrelation of {} (lag ${lag})`,
  ]),
  fill(sample, out, at) {
    out.fill(NaN, at, at + LAST_LAG + 1);
    const lags = Math.min(LAST_LAG, Math.floor(sample.length / 2) - 1);
    if (lags < 1) return;
    const covariances = covarianceSpace(LAST_LAG + 1);
    const weights = weightSpace(LAST_LAG + 1);
    let error = sample.variance;
    out[at] = 1;
    for (let lag = 1; lag <= lags; lag++) {
      let unexplained = (covariances[lag] = sample.autocovariance(lag));
      for (let earlier = 1; earlier < lag; earlier++)
        unexplained -= weights[earlier] * covariances[lag - earlier];
      const reflection = unexplained / error;
      for (let low = 1, high = lag - 1; low <= high; low++, high--) {
        const lowWeight = weights[low] - reflection * weights[high];
        weights[high] -= reflection * weights[low];
        weights[low] = lowWeight;
      }
      out[at + lag] = weights[lag] = reflection;
      error *= 1 - reflection * reflection;
    }
  },
};

/** Third-order moments of values `lag` apart (Schreiber and Schmitz). */
function triples(lag: number): Calculator {
  return {
    features: [
      [`c3__lag_${lag}`, `Sustained high levels of {} (lag ${lag})`],
      [`time_reversal_asymmetry_statistic__lag_${lag}`, `Imbalance of rises and falls in {} (lag ${lag})`],
    ],
    fill({ values, length }, out, at) {
      let product = 0;
      let asymmetry = 0;
      for (let index = 2 * lag; index < length; index++) {
        const first = values[index - 2 * lag];
        const middle = values[index - lag];
        const last = values[index];
        product += first * middle * last;
        asymmetry += middle * (last * last - first * first);
      }
      const count = Math.max(1, length - 2 * lag);
      out[at] = product / count;
      out[at + 1] = asymmetry / count;
    },
  };
}

export const CORRELATION: Calculator[] = [
  family(
    range(0, LAST_LAG),
    (lag) => [`autocorrelation__lag_${lag}`, `Autocorrelation of {} (lag ${lag})`],
    autocorrelation,
  ),
  summaries,
  partial,
  ...[1, 2, 3].map(triples),
];
