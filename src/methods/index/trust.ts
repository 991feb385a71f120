import { median } from '../numerics/summaries.ts';
import type { Panel } from './member.ts';
import { correlation } from './moments.ts';
import { consensusOf } from './transformations.ts';

/** Sound signals differ somewhat, by lags and noise: down to this share of the usual agreement they count in full. */
const TOLERANCE = 0.85;
/** Keeps a signal from becoming a constant, which no member can fit. */
const LEAST_TRUST = 0.1;

/**
 * How far each signal is scaled down before the members see it: 1 unless it has parted from the others.
 * Its agreement is its absolute correlation with their median. Of two signals, neither can be told to be the broken one.
 */
export function trustIn(levels: Panel): number[] {
  if (levels.length < 3) return levels.map(() => 1);
  const agreements = levels.map((values, signal) =>
    Math.abs(correlation(values, consensusOf(levels.toSpliced(signal, 1)))),
  );
  const enough = TOLERANCE * median(agreements);
  return agreements.map((agreement) =>
    agreement >= enough ? 1 : Math.max(LEAST_TRUST, (agreement / enough) ** 2),
  );
}
