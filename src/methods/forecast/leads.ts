import { MEDIAN_INDEX } from '../../domain/forecast.ts';
import { median } from '../numerics/summaries.ts';
import { fromLog, toLog, type Dynamics } from './dynamics.ts';
import type { Example, Moment } from './examples.ts';
import { collectQuantiles, type History } from './history.ts';
import { allowingRareCases, leastRate } from './rare.ts';

/** Rises are put on this Box-Cox scale, which keeps upper quantiles from growing exponentially. Falls stay logarithms. */
const RISE_POWER = 0.2;

/** What models predict: the change from a moment's level to its outcome. */
export function changeOf({ courses }: Dynamics, { place, time, outcome }: Example): number {
  const change = toLog(outcome) - courses[place].log[time];
  return change > 0 ? Math.expm1(RISE_POWER * change) / RISE_POWER : change;
}

function valueAfter(log: number, change: number): number {
  return fromLog(log + (change > 0 ? Math.log1p(RISE_POWER * change) / RISE_POWER : change));
}

/** The leads at which models are fitted: a typical place's, ever further apart, and one for places with fresher reports. */
export function fittedLeads({ places, horizons }: History): number[] {
  const chosen = [];
  for (let horizon = 1; horizon < horizons; horizon = Math.max(horizon + 1, Math.floor(1.5 * horizon)))
    chosen.push(horizon);
  const typical = [...chosen, horizons].map((horizon) =>
    median(places.map(({ leads }) => leads[horizon - 1])),
  );
  const shortest = places.reduce((least, { leads }) => Math.min(least, leads[0]), Infinity);
  return [...new Set([shortest, ...typical])];
}

/** Between fitted leads, quantiles are interpolated. Beyond the last, they spread as a random walk's do. */
function atLead(leads: number[], changes: number[][], lead: number): number[] {
  const above = leads.findIndex((fitted) => fitted >= lead);
  if (above === 0) return changes[0];
  if (above < 0) {
    const last = changes.at(-1)!;
    const widening = Math.sqrt((lead + 1) / (leads.at(-1)! + 1));
    return last.map((change) => last[MEDIAN_INDEX] + widening * (change - last[MEDIAN_INDEX]));
  }
  const share = (lead - leads[above - 1]) / (leads[above] - leads[above - 1]);
  return changes[above - 1].map((low, level) => low + share * (changes[above][level] - low));
}

/**
 * Gives what to add to a late place's change. It has probably followed the places that have reported since, and will go
 * where they are expected to. That counts by their share of all places, so that one early report does not steer the rest.
 */
function catchingUp({ history, common }: Dynamics, changeAt: (place: number, horizon: number) => number[]) {
  const { places, horizons, length } = history;
  const current = [...places.keys()].filter((place) => places[place].last === length - 1);
  if (current.length === places.length || current.length === 0) return () => 0;
  const expected = Array.from({ length: horizons }, (_, horizon) =>
    median(current.map((place) => changeAt(place, horizon)[MEDIAN_INDEX])),
  );
  return (last: number, horizon: number, own: number) => {
    const followed = common.log[length - 1] - common.log[last] + expected[horizon];
    return last === length - 1 ? 0 : (current.length / places.length) * (followed - own);
  };
}

/** A forecast's quantiles, given those of the change from each place's last report at each fitted lead. */
export function quantilesFromChanges(
  dynamics: Dynamics,
  leads: number[],
  changesFrom: (moment: Moment) => number[][],
): Float64Array {
  const { history, courses } = dynamics;
  const fitted = history.places.map(({ last }, place) => changesFrom({ place, time: last }));
  const changeAt = (place: number, horizon: number) =>
    atLead(leads, fitted[place], history.places[place].leads[horizon]);
  const shiftOf = catchingUp(dynamics, changeAt);
  const rates = history.places.map(leastRate);
  return collectQuantiles(history, (place, horizon) => {
    const { last, factors } = history.places[place];
    const changes = changeAt(place, horizon);
    const shift = shiftOf(last, horizon, changes[MEDIAN_INDEX]);
    const quantiles = changes.map(
      (change) => factors[horizon] * valueAfter(courses[place].log[last], change + shift),
    );
    return history.wholeCounts ? allowingRareCases(quantiles, factors[horizon] * rates[place]) : quantiles;
  });
}
