import type { Step } from '../../domain/step.ts';
import { dot } from '../numerics/linear-algebra.ts';
import type { Random } from '../numerics/random.ts';
import { robustRegression } from '../numerics/regression.ts';
import { clamp, sum } from '../numerics/summaries.ts';
import { risesOf, seasonOf, waveHeight, weeklyGrowth, type Dynamics } from './dynamics.ts';
import { errorQuantiles, scaleOf } from './errors.ts';
import { effectivePeriods, examplesAt, pastMoments, type Moment } from './examples.ts';
import { maturityOf, weeksIn, type History } from './history.ts';
import { changeOf, fittedLeads } from './leads.ts';

/** A regression of the change at one lead on recent growth, fitted to all places together. */
export interface GrowthFit {
  lead: number;
  /** Periods from the middle of the last known one to the middle of the step forecast. */
  ahead: number;
  /** Whether it also looks back over months and to earlier years. */
  longMemory: boolean;
  coefficients: number[];
  /** Quantiles of the error, in units of `scaleOf`. */
  errors: number[];
  /** How many periods' worth of evidence it rests on. */
  periods: number;
}

type Design = Pick<GrowthFit, 'ahead' | 'longMemory'>;

/**
 * What is believed before any data, by the grid's period. `damping` is the share of growth that lasts into the next period,
 * `reversion` the share of the distance from the long-run mean that a period undoes, and `ownSeason` the weight of the
 * place's level in earlier years. The coefficients count for about `periods` of evidence.
 */
const PRIORS: Record<Step, { damping: number; reversion: number; ownSeason: number; periods: number }> = {
  // The change from one day to the next is mostly chance, so growth is read from week to week instead.
  day: { damping: 0, reversion: 0.02, ownSeason: 0, periods: 60 },
  week: { damping: 0.85, reversion: 0.02, ownSeason: 0, periods: 25 },
  fortnight: { damping: 0.78, reversion: 0.04, ownSeason: 0.25, periods: 40 },
  month: { damping: 0.7, reversion: 0.087, ownSeason: 0.5, periods: 60 },
};
/** The prior errors count for about this many periods of evidence. */
const ERROR_PRIOR_PERIODS = 25;
/** The expected rise is at most this times the root of the periods ahead. */
const STEEPEST = 0.8;
/** The share of a wave's height that each week undoes, between these weeks ahead. */
const EBB = { weekly: 0.12, from: 2, to: 10 };
const MOST_MOMENTS = 2000;

function termsOf(dynamics: Dynamics, { place, time }: Moment, { ahead, longMemory }: Design): number[] {
  const { history, courses, common } = dynamics;
  const own = risesOf(courses[place], time);
  const all = risesOf(common, time);
  const variance = courses[place].noise[time] ** 2 + 0.5 / (history.places[place].values[time] + 1);
  // Both run from 0, where a change is growth, to 1, where it is chance.
  const noisy = variance / (variance + 0.1);
  const erratic = Math.min(1, 2 * (common.noise[time] / (common.volatility[time] + 1e-6)) ** 2);
  const decline = Math.min(0, all[1]);
  // Growth that has already gone on for some time uses up the susceptible, or is answered by control.
  const depletion = Math.max(0, all[1]) * clamp(all[2], 0, 1.5);
  // Halved while the area still rises briskly, when a forecast that is too low costs most.
  const ebbing = waveHeight(courses[place], time) * (1 - 0.5 * clamp(all[1] / 0.3, 0, 1));
  const acceleration = time > 1 ? all[0] - (common.log[time - 1] - common.log[time - 2]) : 0;
  const terms = [
    clamp(own[0], -2, 2) * (1 - noisy),
    own[1] * (1 - noisy),
    own[0] * noisy,
    own[1] * noisy,
    own[2] * noisy,
    all[0] * (1 - erratic),
    all[0] * erratic,
    all[1],
    all[1] * noisy,
    courses[place].spike[time],
    decline * (1 - noisy),
    depletion,
    acceleration * (1 - erratic),
    ebbing,
  ];
  if (history.period === 'day') {
    const [mine, now, before] = [
      weeklyGrowth(courses[place].log, time),
      weeklyGrowth(common.log, time),
      weeklyGrowth(common.log, time - 7),
    ];
    terms.push(mine * (1 - noisy) || 0, now || 0, now - before || 0);
  }
  if (!longMemory) return terms;
  const growthFromHigh = Math.max(0, own[3]) * Math.max(0, all[1]);
  terms.push(
    own[2] * (1 - noisy),
    own[3],
    all[2],
    all[3],
    growthFromHigh,
    ...seasonOf(dynamics, place, time, ahead),
  );
  return terms;
}

/** How many periods' worth of today's growth add up over the periods ahead. */
export const lastingOver = (ahead: number, damping: number) =>
  (damping * (1 - damping ** ahead)) / (1 - damping);

/** The share of a wave's height that is expected to be gone so many periods ahead. */
export function ebbOver(history: History, ahead: number): number {
  return EBB.weekly * (clamp(weeksIn(history, ahead), EBB.from, EBB.to) - EBB.from);
}

/** Term by term: steady growth goes on and fades, and chance swings are undone. */
function priorOf(history: History, { ahead, longMemory }: Design): number[] {
  const { period } = history;
  const { damping, reversion, ownSeason } = PRIORS[period];
  const lasting = lastingOver(ahead, damping);
  const recent = [0.2 * lasting, 0, 0, -0.6, 0, 0.9 * lasting, -0.2, 0, 0.6 + 0.08 * lasting, 0.2];
  // Declines last, long rises end, and growth that is slowing slows further.
  recent.push(0.25 * lasting, -0.13 * lasting, 0.55 * lasting);
  // Waves end. Once there are earlier years to look back to, they tell when.
  recent.push(-ebbOver(history, ahead) * (longMemory ? 1 - maturityOf(history) : 1));
  if (period === 'day')
    recent.push(...[0.14, 0.56, 0.4].map((share) => share * lastingOver(ahead / 7, PRIORS.week.damping)));
  return longMemory ? [...recent, 0, -reversion * Math.min(ahead, 10), 0, 0, 0, 0.3, ownSeason] : recent;
}

/** One fit for each lead of `fittedLeads`. */
export function fitGrowth(
  dynamics: Dynamics,
  { longMemory, random }: { longMemory: boolean; random: Random },
): GrowthFit[] {
  const { history } = dynamics;
  const moments = pastMoments(history, { most: MOST_MOMENTS, power: 0.25, random });
  // Periods within one wave repeat one lesson, such as that cases only rise, so a young history counts for little.
  const worth = maturityOf(history) ** 2;
  return fittedLeads(history).map((lead) => {
    const design = { ahead: lead + (history.width + 1) / 2, longMemory };
    const examples = examplesAt(history, moments, lead);
    const periods = effectivePeriods(history, examples);
    const scales = examples.map((example) => scaleOf(dynamics, example, design.ahead));
    const rows = examples.map((example, index) =>
      termsOf(dynamics, example, design).map((term) => term / scales[index]),
    );
    const changes = examples.map((example, index) => changeOf(dynamics, example) / scales[index]);
    const weights = examples.map(({ weight }, index) => weight * scales[index]);
    const total = sum(weights);
    const coefficients = robustRegression(rows, changes, {
      weights: weights.map((weight) => (weight * worth * periods) / total),
      prior: priorOf(history, design),
      penalty: PRIORS[history.period].periods / Math.sqrt(design.ahead),
      threshold: 0.7,
    });
    const errors = rows.map((row, index) => changes[index] - dot(row, coefficients));
    return {
      ...design,
      lead,
      coefficients,
      periods,
      errors: errorQuantiles(errors, weights, design.ahead, periods / (periods + ERROR_PRIOR_PERIODS)),
    };
  });
}

export function expectedChange(dynamics: Dynamics, moment: Moment, fit: GrowthFit): number {
  return Math.min(dot(fit.coefficients, termsOf(dynamics, moment, fit)), STEEPEST * Math.sqrt(fit.ahead));
}
