import type { Day } from '../../domain/day.ts';
import { QUANTILE_LEVELS, quantilesAt, type Forecast } from '../../domain/forecast.ts';
import { addSteps, STEP_DAYS } from '../../domain/step.ts';
import { formatPercent, listed } from '../../domain/words.ts';
import { dot } from '../numerics/linear-algebra.ts';
import { sum } from '../numerics/summaries.ts';
import { flat } from './flat.ts';
import { FORECAST_STAGE, type Forecaster, type PlanContext, type StageContext } from './forecaster.ts';
import { collectQuantiles, maturityOf } from './history.ts';
import { momentum } from './momentum.ts';
import { pooled } from './pooled.ts';
import { outcomesAfter, weightedIntervalScore } from './scores.ts';
import { trend } from './trend.ts';

/** Each member's weight before any error is known: with no history, and with a mature one. */
const MEMBERS = [
  { model: pooled, young: 0.55, mature: 0.75 },
  { model: momentum, young: 0.22, mature: 0.1 },
  { model: trend, young: 0.15, mature: 0.1 },
  { model: flat, young: 0.08, mature: 0.05 },
];
/** The baseline, the last member, repeats a backlog in full, however well it did on calm weeks. */
const MOST_FOR_BASELINE = 0.12;
const PAST_ORIGINS = 4;
/** Past origins lie this many steps apart, or four weeks if that is less. */
const STEPS_APART = 4;
/** A weight is its prior times the member's past error to the power of minus this. */
const SHARPNESS = 8;
/** With no history, the outermost quantiles move about this share of the way to the most extreme member's. */
const DOUBT = 0.5;

/** A mean of quantiles hides how far the members disagree, which matters while their errors have not seen a turn. */
function combine(rows: ArrayLike<number>[], weights: number[], doubt: number): number[] {
  return QUANTILE_LEVELS.map((level, index) => {
    const values = rows.map((row) => row[index]);
    const average = dot(values, weights);
    const extreme = level > 0.5 ? Math.max(...values) : Math.min(...values);
    return average + doubt * (2 * level - 1) ** 2 * (extreme - average);
  });
}

/** The latest dates of a fixed schedule whose first step has ended, so that nearby origins share their stages. */
function pastOrigins({ origin, firstDay, settings: { step } }: PlanContext): Day[] {
  const apart = Math.min(STEPS_APART, Math.ceil(28 / STEP_DAYS[step]));
  const latest = Math.ceil((origin - firstDay) / (apart * STEP_DAYS[step]));
  return Array.from({ length: PAST_ORIGINS + 2 }, (_, back) =>
    addSteps(firstDay, step, (latest - back) * apart),
  )
    .filter((day) => day > firstDay && addSteps(day, step, 1) <= origin)
    .slice(0, PAST_ORIGINS);
}

/** The total WIS of a past forecast, on the outcomes known now. */
function pastError(forecast: Forecast, outcomes: Map<number, Float64Array>): number {
  const errors = Array.from(forecast.placeIds, (placeId, place) =>
    sum(
      outcomes
        .get(placeId)
        ?.map(
          (observed, before) =>
            weightedIntervalScore(observed, quantilesAt(forecast, place, before + 1)) || 0,
        ) ?? [],
    ),
  );
  // Summed in order of size, so that rounding does not depend on the places' ids.
  return sum(errors.sort((one, other) => one - other));
}

function memberWeights({ history, view, settings, inputs }: StageContext): number[] {
  const evidence = MEMBERS.map(() => 0);
  for (let start = MEMBERS.length; start < inputs.length; start += MEMBERS.length) {
    const past = inputs.slice(start, start + MEMBERS.length) as Forecast[];
    const outcomes = outcomesAfter(view, settings, past[0].origin);
    const errors = past.map((forecast) => pastError(forecast, outcomes));
    const total = sum(errors);
    if (total > 0) errors.forEach((error, member) => (evidence[member] += Math.log(error / total + 0.01)));
  }
  const maturity = maturityOf(history);
  const weights = MEMBERS.map(
    ({ young, mature }, member) =>
      (young + maturity * (mature - young)) * Math.exp((-SHARPNESS * evidence[member]) / PAST_ORIGINS),
  );
  const baseline = weights.pop()!;
  weights.push(Math.min(baseline, (sum(weights) * MOST_FOR_BASELINE) / (1 - MOST_FOR_BASELINE)));
  return weights.map((weight) => weight / sum(weights));
}

/** A weighted mean of its members' quantiles. */
export const auto: Forecaster<number[]> = {
  name: 'auto',
  title: 'Automatic',
  description: 'Combines the other models, giving more weight to those that have lately done better.',
  cost: 1,

  needs: (context) =>
    [context.origin, ...pastOrigins(context)].flatMap((origin) =>
      MEMBERS.map(({ model }) => ({ model: model.name, name: FORECAST_STAGE, origin })),
    ),

  fit: memberWeights,

  predict(weights, { history, inputs }) {
    const members = inputs.slice(0, MEMBERS.length) as Forecast[];
    const positions = new Map(Array.from(members[0].placeIds, (placeId, index) => [placeId, index]));
    const shares = MEMBERS.map(({ model }, member) => `${model.title} ${formatPercent(weights[member])}`);
    return {
      quantiles: collectQuantiles(history, (place, horizon) => {
        const position = positions.get(history.places[place].series.placeId)!;
        const rows = members.map((member) => quantilesAt(member, position, horizon + 1));
        const combined = combine(rows, weights, DOUBT * (1 - maturityOf(history)));
        return history.wholeCounts ? combined.map(Math.round) : combined;
      }),
      notes: [
        ...members[0].notes.slice(history.notes.length),
        `The models' weights were: ${listed(shares)}.`,
      ],
    };
  },
};
