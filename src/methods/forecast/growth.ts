import { QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { STEP_DAYS, type Step } from '../../domain/step.ts';
import { dot } from '../numerics/linear-algebra.ts';
import type { Random } from '../numerics/random.ts';
import { robustRegression } from '../numerics/regression.ts';
import { clamp, sum, weightedQuantiles } from '../numerics/summaries.ts';
import { risesOf, seasonOf, weeklyGrowth, type Dynamics } from './dynamics.ts';
import { effectivePeriods, examplesAt, pastMoments, type Moment } from './examples.ts';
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

/** Term by term: steady growth goes on and fades, and chance swings are undone. */
function priorOf(period: Step, { ahead, longMemory }: Design): number[] {
  const { damping, reversion, ownSeason } = PRIORS[period];
  const lasting = lastingOver(ahead, damping);
  const recent = [0.2 * lasting, 0, 0, -0.6, 0, 0.9 * lasting, -0.2, 0, 0.6 + 0.08 * lasting, 0.2];
  // Declines last, long rises end, and growth that is slowing slows further.
  recent.push(0.25 * lasting, -0.13 * lasting, 0.55 * lasting);
  if (period === 'day')
    recent.push(...[0.14, 0.56, 0.4].map((share) => share * lastingOver(ahead / 7, PRIORS.week.damping)));
  return longMemory ? [...recent, 0, -reversion * Math.min(ahead, 10), 0, 0, 0, 0.3, ownSeason] : recent;
}

/** The size that an error is likely to have, from the place's recent swings, its count and the time ahead. */
export function scaleOf({ history, courses }: Dynamics, { place, time }: Moment, ahead: number): number {
  const { log, means, noise, volatility, spike } = courses[place];
  const swings = 0.5 * volatility[time] ** 2 + 2 * noise[time] ** 2 + 0.1 * spike[time] ** 2;
  const weeks = ahead * (STEP_DAYS[history.period] / 7);
  return Math.sqrt(swings + 0.5 * Math.exp(-Math.max(log[time], means[1][time])) + 0.015 * weeks);
}

/** Past errors, made symmetric so that one wave's bias is not carried into the next, blended with a logistic prior. */
function errorQuantiles(errors: number[], weights: number[], periods: number, ahead: number): number[] {
  const seen = weightedQuantiles(errors, weights, QUANTILE_LEVELS);
  const trust = periods / (periods + ERROR_PRIOR_PERIODS);
  return QUANTILE_LEVELS.map((level, index) => {
    const prior = 0.5 * ahead ** 0.3 * Math.log(level / (1 - level));
    return periods > 0 ? prior + trust * ((seen[index] - seen.at(-1 - index)!) / 2 - prior) : prior;
  });
}

/** One fit for each lead of `fittedLeads`. */
export function fitGrowth(
  dynamics: Dynamics,
  { longMemory, random }: { longMemory: boolean; random: Random },
): GrowthFit[] {
  const { history } = dynamics;
  const moments = pastMoments(history, { most: MOST_MOMENTS, power: 0.25, random });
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
      weights: weights.map((weight) => (weight * periods) / total),
      prior: priorOf(history.period, design),
      penalty: PRIORS[history.period].periods / Math.sqrt(design.ahead),
      threshold: 0.7,
    });
    const errors = rows.map((row, index) => changes[index] - dot(row, coefficients));
    return {
      ...design,
      lead,
      coefficients,
      periods,
      errors: errorQuantiles(errors, weights, periods, design.ahead),
    };
  });
}

export function expectedChange(dynamics: Dynamics, moment: Moment, fit: GrowthFit): number {
  return Math.min(dot(fit.coefficients, termsOf(dynamics, moment, fit)), STEEPEST * Math.sqrt(fit.ahead));
}
