import type { Day } from './day.ts';
import { RATE_BASE } from './place.ts';
import { isMeasurement, type Signal } from './signal.ts';
import type { Step } from './step.ts';
import { formatNumber, formatPercent } from './words.ts';

export interface Threshold {
  value: number;
  /** Whether the value is per RATE_BASE people. */
  rate: boolean;
}

/** Days from one case's onset to that of a case that it causes. */
export interface SerialInterval {
  mean: number;
  deviation: number;
}

export const CAUTIOUS_LEVELS = [0.75, 0.8, 0.9, 0.95, 0.975, 0.99] as const;

/** What each case needs. */
export interface Care {
  admittedPercent: number;
  stayDays: number;
  supplies: { name: string; perCase: number }[];
  /** The quantile level of the cautious figure. */
  cautiousLevel: number;
}

/** What the user has set for one signal. */
export interface DecisionSettings {
  /** By step, since 100 cases a week is not 100 a day. */
  thresholds: Partial<Record<Step, Threshold>>;
  serialInterval: SerialInterval;
  /** Null where the signal may not be patients, as with deaths. */
  care: Care | null;
}

export const SERIAL_INTERVALS = {
  general: { title: 'No particular disease', mean: 5, deviation: 4 },
  cholera: { title: 'Cholera', mean: 5, deviation: 8 },
  covid: { title: 'COVID-19', mean: 4.7, deviation: 2.9 },
  ebola: { title: 'Ebola', mean: 15.3, deviation: 9.3 },
  influenza: { title: 'Influenza', mean: 2.6, deviation: 1.5 },
  measles: { title: 'Measles', mean: 11.7, deviation: 2.5 },
};
export type Disease = keyof typeof SERIAL_INTERVALS;

export function serialIntervalOf(disease: Disease): SerialInterval {
  const { mean, deviation } = SERIAL_INTERVALS[disease];
  return { mean, deviation };
}

export const STARTING_CARE: Care = {
  admittedPercent: 20,
  stayDays: 3,
  supplies: [{ name: 'Treatment courses', perCase: 1 }],
  cautiousLevel: 0.9,
};

export function startingSettings(signal: string): DecisionSettings {
  return {
    thresholds: {},
    serialInterval: serialIntervalOf('general'),
    care: /case/i.test(signal) ? STARTING_CARE : null,
  };
}

/** Alerts, reproduction numbers, rates and needs are for counts of new events only. */
export function countsEvents(signal: Signal): boolean {
  return signal.kind !== 'level' && !isMeasurement(signal);
}

/** The outermost quantiles say nothing of what lies beyond them. */
export const LEAST_CHANCE = 0.01;
export const MOST_CHANCE = 0.99;

export function formatChance(chance: number | null): string {
  if (chance === null) return 'Unknown';
  if (chance <= LEAST_CHANCE) return '1% or less';
  return chance >= MOST_CHANCE ? '99% or more' : formatPercent(chance);
}

export function describeThreshold({ value, rate }: Threshold, signal: Signal): string {
  const amount = isMeasurement(signal) ? `${value} ${signal.unit} of` : value.toLocaleString('en-GB');
  return `${amount} ${signal.name}${rate ? ` per ${formatNumber(RATE_BASE)} people` : ''}`;
}

export interface Planned {
  median: number;
  cautious: number;
}

/** One place in one step ahead. */
export interface Prospect {
  forecast: Planned;
  /** The chance of more than the threshold; null without one, or without the population that a rate needs. */
  passing: number | null;
  /** The chance of more than `latest`; null if that is unknown. */
  rising: number | null;
  /** In the order of `needNames`. */
  needs: Planned[];
}

export interface PlaceDecisions {
  /** Null is the whole area. */
  placeId: number | null;
  name: string;
  /** What was reported for the step that ends at the origin. */
  latest: number | null;
  /** By horizon. */
  prospects: Prospect[];
}

export interface DecisionsView {
  signal: Signal;
  step: Step;
  origin: Day;
  targetDays: Day[];
  settings: DecisionSettings;
  threshold: Threshold | null;
  cautiousLevel: number;
  /** "Beds", then each supply; empty if there are no assumptions. */
  needNames: string[];
  /** By horizon, the findings in sentences. `needs` is empty if there are no assumptions. */
  findings: { chances: string; needs: string }[];
  /** The per-case assumptions in a sentence, which goes wherever the needs go. */
  assumptions: string;
  /** By name. */
  places: PlaceDecisions[];
  whole: PlaceDecisions | null;
}

export interface Alert {
  /** Null is the whole area. */
  placeId: number | null;
  name: string;
  /** The last day of the period. */
  day: Day;
  observed: number;
  /** The baseline's mean. */
  expected: number;
  /** The most that would have raised no alert. */
  limit: number;
  /** Standard deviations above the baseline. */
  score: number;
  method: 'C1' | 'C2';
}

/** Alerts and reproduction numbers that are asked for as `recent` go back this far. */
export const RECENT_DAYS = 365;

export interface AlertsView {
  step: Step;
  finding: string;
  /** Newest first, then by score. */
  alerts: Alert[];
}

export const NO_ESTIMATE = {
  unknown: 'Counts unknown',
  'short-history': 'Too little history',
  'few-cases': 'Too few cases',
} as const;

export interface Reproduction {
  /** The last day of the window. */
  day: Day;
  cases: number | null;
  /** The posterior median and 95% credible interval, or why there is none. */
  estimate: { median: number; low: number; high: number } | keyof typeof NO_ESTIMATE;
}

export interface PlaceReproduction {
  /** Null is the whole area. */
  placeId: number | null;
  name: string;
  latest: Reproduction;
  /** By window; NaN where there is no estimate. */
  median: Float64Array;
  low: Float64Array;
  high: Float64Array;
}

export interface ReproductionView {
  serialInterval: SerialInterval;
  finding: string;
  /** How it was estimated from these data, and what the interval leaves out. */
  note: string;
  /** The last day of each window. */
  days: Int32Array;
  whole: PlaceReproduction;
  places: PlaceReproduction[];
}

export function describeEstimate({ estimate }: Reproduction): string {
  if (typeof estimate === 'string') return NO_ESTIMATE[estimate];
  return `${estimate.median.toFixed(2)} (${estimate.low.toFixed(2)} to ${estimate.high.toFixed(2)})`;
}
