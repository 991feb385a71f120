import type { Explanation, HorizonExplanation } from '../../domain/explanation.ts';
import { MEDIAN_INDEX, QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { fromLog, type Dynamics } from '../forecast/dynamics.ts';
import { mean, median, sum } from '../numerics/summaries.ts';
import { gainImportance, shapValues } from '../trees/index.ts';
import { nearest, type LeadFit } from './fit.ts';
import { columnOf, upTo } from './table.ts';

/** For each present value, the share of the past ones that are lower. */
function ranksOf(past: Float32Array, present: Float32Array): (number | null)[] {
  const known = past.filter(Number.isFinite);
  return Array.from(present, (value) => {
    let lower = 0;
    for (const other of known) if (other < value) lower++;
    return Number.isFinite(value) && known.length > 0 ? lower / known.length : null;
  });
}

/** What holds for every horizon that a fit serves. Pushes are on the scale of the change, by [place][feature]. */
function explainFit({ members, labels, past, present, selection, carried, trust }: LeadFit) {
  const gains = members.map(gainImportance);
  const totalGain = sum(gains.map(sum));
  const shaps = members.map((member) => shapValues(member, present).values);
  return {
    funnel: [...selection.funnel, { step: 'Chosen', features: labels.length }],
    trials: selection.trials,
    treeSettings: selection.treeSettings,
    features: labels.map((label, column) => ({
      ...label,
      importance: sum(gains.map((own) => own[column])) / totalGain || 0,
    })),
    pushes: upTo(present.rows).map((place) =>
      labels.map(
        (_, column) =>
          (carried[place][column] ?? 0) +
          trust * mean(shaps.map((values) => values[place * labels.length + column])),
      ),
    ),
    ranks: labels.map((_, column) => ranksOf(columnOf(past, column), columnOf(present, column))),
  };
}

/**
 * TreeSHAP's pushes add up on the log scale. The logarithmic mean of the level and the forecast turns them into
 * amounts that add up too (Ang's decomposition), and what is left is the usual change.
 */
export function explain(
  { history, courses }: Dynamics,
  fits: LeadFit[],
  quantiles: Float64Array,
): Explanation {
  const explained = fits.map(explainFit);
  const leads = fits.map(({ lead }) => lead);
  const horizons = upTo(history.horizons).map((horizon): HorizonExplanation => {
    const typicalLead = median(history.places.map((place) => place.leads[horizon]));
    const { pushes, ranks, ...shared } = explained[nearest(leads, typicalLead)];
    const places = history.places.map(({ series, last, factors }, place) => {
      const log = courses[place].log[last];
      const recentLevel = factors[horizon] * Math.max(0, fromLog(log));
      const cell = (place * history.horizons + horizon) * QUANTILE_LEVELS.length;
      const change = Math.max(0, quantiles[cell + MEDIAN_INDEX]) - recentLevel;
      const start = factors[horizon] * Math.exp(log);
      const slope = change / Math.log1p(change / start) || start;
      const effects = pushes[place].map((push) => slope * push);
      return {
        placeId: series.placeId,
        recentLevel,
        usualChange: change - sum(effects),
        effects,
        ranks: ranks.map((own) => own[place]),
      };
    });
    return { ...shared, places: places.sort((one, other) => one.placeId - other.placeId) };
  });
  return { selectedOn: fits[0].selection.day, horizons };
}
