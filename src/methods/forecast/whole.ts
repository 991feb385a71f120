import { centralInterval, QUANTILE_LEVELS, quantilesAt, type Forecast } from '../../domain/forecast.ts';
import { countedOnce } from '../../domain/place.ts';
import { dot } from '../numerics/linear-algebra.ts';
import { sum } from '../numerics/summaries.ts';
import type { History } from './history.ts';

const RECENT_PERIODS = 104;
/** Before any history, places are taken to err mostly together. That counts for PRIOR_PERIODS of evidence. */
const PRIOR_TOGETHERNESS = 0.8;
const PRIOR_PERIODS = 30;

/** The probability that each quantile stands for. */
const MASSES = QUANTILE_LEVELS.map((level, index, levels) => {
  const [below = -level, above = 2 - level] = [levels[index - 1], levels[index + 1]];
  return (above - below) / 2;
});

const meanOf = (quantiles: number[]) => dot(quantiles, MASSES);

/** Var(Σ wᵢ Δᵢ) / (Σ wᵢ sd Δᵢ)² for the places' past log changes Δ: 1 if they move as one, and near 0 if they cancel. */
function togetherness({ places, length }: History, weights: number[], span: number): number {
  const start = Math.max(span, length - RECENT_PERIODS);
  const together = new Float64Array(Math.max(0, length - start));
  const sizes = places.map(({ values }, place) => {
    let squares = 0;
    for (let time = start; time < length; time++) {
      const change = weights[place] * Math.log((values[time] + 1) / (values[time - span] + 1)) || 0;
      together[time - start] += change;
      squares += change ** 2;
    }
    return Math.sqrt(squares);
  });
  const seen = sum(together.map((change) => change ** 2)) / sum(sizes) ** 2;
  const trust = together.length / (together.length + PRIOR_PERIODS);
  return Number.isNaN(seen) ? PRIOR_TOGETHERNESS : trust * seen + (1 - trust) * PRIOR_TOGETHERNESS;
}

/**
 * The total of a forecast whose places are in the history's order. Summed quantiles would hold only if all places erred
 * as one, so they are drawn in on the log scale, keeping their mean, as far as the places' past changes have cancelled.
 */
export function wholeAreaQuantiles(forecast: Forecast, history: History): Float64Array {
  const parts = countedOnce(history.places.map(({ series }, place) => ({ ...series, place })));
  const ofParts = { ...history, places: parts.map(({ place }) => history.places[place]) };
  const horizons = Array.from({ length: forecast.horizons }, (_, before) => {
    const rows = parts.map(({ place }) => quantilesAt(forecast, place, before + 1));
    const summed = QUANTILE_LEVELS.map((_, level) => sum(rows.map((row) => row[level])));
    const widths = rows.map((row) => centralInterval(row, 80)).map(({ low, high }) => high - low);
    const spread = Math.sqrt(togetherness(ofParts, widths, Math.round((before + 1) * history.width)));
    const drawnIn = summed.map((value) => (value + 1) ** spread);
    const scale = (meanOf(summed) + 1) / meanOf(drawnIn);
    const total = drawnIn.map((value) => Math.max(0, scale * value - 1));
    return history.wholeCounts ? total.map(Math.round) : total;
  });
  return Float64Array.from(horizons.flat());
}
