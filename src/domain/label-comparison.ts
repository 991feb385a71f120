import type { RunRecord } from './project.ts';

export const UNITS = ['country-week', 'document'] as const;
export const SPLITS = ['forward', 'random'] as const;
export type Split = (typeof SPLITS)[number];

/** One label's or one place's test cases. */
export interface ScoredGroup {
  name: string;
  /** How many marks the test part has here. */
  positives: number;
}

export interface LabelModelScore {
  /** As the command line names it. One is `default`. */
  name: string;
  title: string;
  /** Means over seeds. */
  weightedAuprc: number;
  macroAuprc: number;
  /** Standard deviations over seeds; 0 with one seed. */
  weightedSpread: number;
  macroSpread: number;
  /** AUPRC in the order of the comparison's `labels`; null without a positive case. */
  byLabel: (number | null)[];
  /** AUPRC of all a place's test cases and labels together, in the order of `places`. */
  byPlace: (number | null)[];
  /** All labels together, for the first seed, thinned for drawing. */
  curve: { recall: number[]; precision: number[] };
}

export interface LabelComparison {
  /** What one case is. */
  unit: (typeof UNITS)[number];
  split: Split;
  seeds: number;
  trainCases: number;
  testCases: number;
  labels: ScoredGroup[];
  places: ScoredGroup[];
  /** Best first. */
  models: LabelModelScore[];
  verdict: string;
  /** What was left out, and why. */
  notes: string[];
}

/** As the project keeps it, with its settings, seed and app version. */
export type KeptComparison = LabelComparison & { run: RunRecord };
