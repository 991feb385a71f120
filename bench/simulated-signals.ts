import { dot } from '../src/methods/numerics/linear-algebra.ts';
import { randomNormal, seededRandom } from '../src/methods/numerics/random.ts';
import { mean } from '../src/methods/numerics/summaries.ts';

function standardise(series: Float64Array): Float64Array {
  const centre = mean(series);
  const centred = series.map((value) => value - centre);
  const spread = Math.sqrt(dot(centred, centred) / centred.length);
  return centred.map((value) => value / spread);
}

/** Standardised signals of two waves, with noise, and a reporting cycle that every other signal has. */
export function simulatedSignals(signals: number, periods: number, seed: number) {
  const random = seededRandom(seed);
  const wave = (at: number, peak: number) => Math.exp(-(((at / periods - peak) / 0.1) ** 2));
  const truth = standardise(
    Float64Array.from({ length: periods }, (_, at) => wave(at, 0.2) + 1.5 * wave(at, 0.8)),
  );
  const panel = Array.from({ length: signals }, (_, signal) => {
    const noise = 0.25 + 0.2 * random();
    const cycle = (at: number) => (signal % 2) * (at % 7 < 2 ? -1.2 : 0);
    return standardise(truth.map((value, at) => value + cycle(at) + noise * randomNormal(random)));
  });
  return { truth, panel };
}
