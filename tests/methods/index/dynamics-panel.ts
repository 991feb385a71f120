import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { mean } from '../../../src/methods/numerics/summaries.ts';

export function standardise(series: Float64Array): Float64Array {
  const centre = mean(series);
  const deviation = Math.sqrt(mean(series.map((value) => (value - centre) ** 2)));
  return series.map((value) => (value - centre) / deviation);
}

/** Simulated signals that follow one autoregressive state, each with more noise than the one before. */
export function simulatePanel(periods: number, signals: number, persistence: number, seed = 1) {
  const random = seededRandom(seed);
  let state = 0;
  const truth = standardise(
    Float64Array.from({ length: periods }, () => (state = persistence * state + randomNormal(random))),
  );
  const panel = Array.from({ length: signals }, (_, signal) =>
    standardise(truth.map((value) => value + (0.4 + 0.1 * signal) * randomNormal(random))),
  );
  return { truth, panel };
}
