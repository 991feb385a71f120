import { AUTOREGRESSION } from './autoregression.ts';
import { type Calculator, single } from './calculator.ts';
import { CHANGES } from './changes.ts';
import { CORRELATION } from './correlation.ts';
import { DISTRIBUTION } from './distribution.ts';
import { DRIFT } from './drift.ts';
import { ENTROPY } from './entropy.ts';
import { FOURIER } from './fourier.ts';
import { RANK_PATTERNS } from './rank-patterns.ts';
import { Sample } from './sample.ts';
import { TIMING } from './timing.ts';
import { TRENDS } from './trends.ts';
import { WAVELETS } from './wavelets.ts';

const CALCULATORS: Calculator[] = [
  ...DISTRIBUTION,
  ...TIMING,
  ...CHANGES,
  ...TRENDS,
  ...CORRELATION,
  ...AUTOREGRESSION,
  DRIFT,
  ...ENTROPY,
  RANK_PATTERNS,
  ...FOURIER,
  ...WAVELETS,
  // The comprehensive set names no pattern to search for, so this count is undefined.
  single('query_similarity_count__query_None__threshold_0.0', 'Matches of a set pattern in {}', () => NaN),
];

const FEATURES = CALCULATORS.flatMap(({ features }) => features);

/** tsfresh's comprehensive features, by its names. */
export const FEATURE_NAMES: readonly string[] = FEATURES.map(([name]) => name);

/**
 * Runs only the calculators that the wanted features need. Each value lands at its position in
 * `FEATURE_NAMES`; other positions of `out` may be written too.
 */
export function featureExtractor(
  wanted: readonly number[],
): (window: Float64Array, out: Float64Array) => void {
  const steps: { fill: Calculator['fill']; at: number }[] = [];
  let at = 0;
  for (const { features, fill } of CALCULATORS) {
    const end = at + features.length;
    if (wanted.some((index) => index >= at && index < end)) steps.push({ fill, at });
    at = end;
  }
  return (window, out) => {
    const sample = new Sample(window);
    for (const step of steps) step.fill(sample, out, step.at);
  };
}

/** Writes every feature of a window of one or more finite values. An undefined feature is NaN. */
export const extractFeatures = featureExtractor([...FEATURES.keys()]);

/** A plain phrase for a feature of a series, such as "Slope of rain". */
export function describeFeature(index: number, subject: string): string {
  return FEATURES[index][1].replace('{}', () => subject);
}
