import { standardised } from '../src/methods/index/moments.ts';
import { randomNormal, seededRandom } from '../src/methods/numerics/random.ts';

/** Standardised signals of two waves, with noise, and a reporting cycle that every other signal has. */
export function simulatedSignals(signals: number, periods: number, seed: number) {
  const random = seededRandom(seed);
  const wave = (at: number, peak: number) => Math.exp(-(((at / periods - peak) / 0.1) ** 2));
  const truth = standardised(
    Float64Array.from({ length: periods }, (_, at) => wave(at, 0.2) + 1.5 * wave(at, 0.8)),
  );
  const panel = Array.from({ length: signals }, (_, signal) => {
    const noise = 0.25 + 0.2 * random();
    const cycle = (at: number) => (signal % 2) * (at % 7 < 2 ? -1.2 : 0);
    return standardised(truth.map((value, at) => value + cycle(at) + noise * randomNormal(random)));
  });
  return { truth, panel };
}
