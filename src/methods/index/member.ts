import type { Family } from '../../domain/synthetic-index.ts';
import type { Random } from '../numerics/random.ts';

/** Signals over the same periods, as [signal][period]: transformed, standardised and without gaps. */
export type Panel = readonly Float64Array[];

export type Transformation = 'levels' | 'logs' | 'differences' | 'growth';

/** One family with one choice of settings. It estimates the series that the signals share, up to sign and scale. */
export interface Member<Fitted = unknown> {
  /** As in "Rolling PCA, 28 periods". */
  name: string;
  family: Family;
  /** The ensemble runs it once on each. */
  transformations: readonly Transformation[];
  /** Plain data. Throws a Refusal that says why, if the panel is too short, too narrow or degenerate. */
  fit(panel: Panel, random: Random): Fitted;
  /** For this or another panel of the same signals. A period's value uses `fitted` and no later period. */
  latent(fitted: Fitted, panel: Panel): Float64Array;
}
