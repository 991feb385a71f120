import type { Random } from '../numerics/random.ts';
import { sum } from '../numerics/summaries.ts';

const DRAWS = 2000;

const ratioOf = (loss: number, baseline: number) => (loss === baseline ? 1 : loss / baseline);

/** Origins to a block: all whose horizons overlap, and at least the cube root of their number (Hall and others 1995). */
export function blockLength(origins: readonly number[], horizonDays: number): number {
  if (origins.length < 2) return 1;
  const spacing = (origins[origins.length - 1] - origins[0]) / (origins.length - 1);
  return Math.max(Math.ceil(horizonDays / spacing - 0.1), Math.round(Math.cbrt(origins.length)));
}

/**
 * The ratio of two total losses, given by origin in order of time, with its 95% interval from a circular block
 * bootstrap. Under two blocks nothing is known of its spread, and the interval runs from 0 to Infinity.
 */
export function blockBootstrap(
  byOrigin: number[],
  baselineByOrigin: number[],
  { block, random }: { block: number; random: Random },
): { ratio: number; low: number; high: number } {
  const count = byOrigin.length;
  const ratio = ratioOf(sum(byOrigin), sum(baselineByOrigin));
  if (count < 2 * block) return { ratio, low: 0, high: Infinity };
  const draws = Float64Array.from({ length: DRAWS }, () => {
    let [loss, baseline, origin] = [0, 0, 0];
    for (let taken = 0; taken < count; taken++) {
      origin = taken % block === 0 ? Math.floor(random() * count) : (origin + 1) % count;
      loss += byOrigin[origin];
      baseline += baselineByOrigin[origin];
    }
    return ratioOf(loss, baseline);
  }).sort();
  // Few blocks understate the spread: widen as Student's t does (its series in 1 / freedom, over 1.96).
  const freedom = count / block - 1;
  const widening =
    Math.sqrt(1 + 1 / freedom) * (1 + 1.21 / freedom + 1.44 / freedom ** 2 + 1.3 / freedom ** 3);
  // Where errors overlap over a whole block, cutting between blocks keeps only this share of their variance.
  const keptVariance = (2 + 1 / block ** 2) / 3;
  const [low, high] = [0.025, 0.975].map((level) => {
    const end = draws[Math.floor(level * DRAWS)];
    return ratio > 0 && ratio < Infinity
      ? ratio * (end / ratio) ** (widening / Math.sqrt(keptVariance))
      : end;
  });
  return { ratio, low: Math.min(low, ratio), high: Math.max(high, ratio) };
}
