import type { Panel } from '../member.ts';

/** x(t) = persistence × x(t−1) + shock; signal i = loadings[i] × x(t) + noise. `shock` and `noise` are variances. */
export interface StateModel {
  persistence: number;
  shock: number;
  loadings: number[];
  noise: number[];
}

/** The state's variance before the first period: wide, since the signals have a variance of 1. */
export const FIRST_VARIANCE = 10;

/**
 * The state given the periods up to each. With one state and independent noises the signals collapse to
 * Σ loading × signal / noise, so no matrix is inverted. `logLikelihood` omits the terms in 2π.
 */
export function kalmanFilter({ persistence, shock, loadings, noise }: StateModel, panel: Panel) {
  const periods = panel[0].length;
  const means = new Float64Array(periods);
  const variances = new Float64Array(periods);
  let precision = 0;
  let deviance = 0;
  for (let signal = 0; signal < panel.length; signal++) {
    const values = panel[signal];
    const weight = loadings[signal] / noise[signal];
    let squares = 0;
    for (let period = 0; period < periods; period++) {
      means[period] += weight * values[period];
      squares += values[period] * values[period];
    }
    precision += weight * loadings[signal];
    deviance += squares / noise[signal] + periods * Math.log(noise[signal]);
  }
  let predicted = 0;
  let spread = FIRST_VARIANCE;
  let variance = 0;
  let logDeterminant = 0;
  let settled = false;
  for (let period = 0; period < periods; period++) {
    // The variance does not depend on the data, and soon stops changing.
    if (!settled) {
      variance = spread / (1 + spread * precision);
      logDeterminant = Math.log1p(spread * precision);
      const next = persistence * persistence * variance + shock;
      settled = Math.abs(next - spread) < 1e-14 * spread;
      spread = next;
    }
    const evidence = means[period];
    const surprise = evidence - precision * predicted;
    deviance += logDeterminant - predicted * (evidence + surprise) - variance * surprise * surprise;
    means[period] = predicted + variance * surprise;
    variances[period] = variance;
    predicted = persistence * means[period];
  }
  return { means, variances, logLikelihood: -deviance / 2 };
}

/** Rauch–Tung–Striebel: the state given all periods. `lagged` is Σ E[x(t) x(t−1)]. */
export function kalmanSmoother(model: StateModel, panel: Panel) {
  const { persistence, shock } = model;
  const { means, variances, logLikelihood } = kalmanFilter(model, panel);
  let lagged = 0;
  for (let period = means.length - 2; period >= 0; period--) {
    const spread = persistence * persistence * variances[period] + shock;
    const gain = (persistence * variances[period]) / spread;
    means[period] += gain * (means[period + 1] - persistence * means[period]);
    variances[period] += gain * gain * (variances[period + 1] - spread);
    lagged += means[period] * means[period + 1] + gain * variances[period + 1];
  }
  return { means, variances, lagged, logLikelihood };
}
