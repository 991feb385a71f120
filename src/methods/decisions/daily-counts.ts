import type { Series } from '../../domain/signal.ts';
import { sum } from '../numerics/summaries.ts';
import { observedValues } from '../series/resample.ts';

/** A report that covers more than `longest` days has no shape within it, so its days are unknown. */
function withoutLongReports({ firstDay, lastDay, value }: Series, longest: number): Series {
  const isKept = (_: number, report: number) => lastDay[report] - firstDay[report] < longest;
  return { firstDay: firstDay.filter(isKept), lastDay: lastDay.filter(isKept), value: value.filter(isKept) };
}

/**
 * Counts for each day from edges[0] + 1; NaN where unknown. A period's count is shared among its days along the
 * growth between the periods beside it: even shares would put cases too early in a rise, and pull R towards 1.
 */
export function dailyCounts(series: Series, edges: Int32Array, longestReport: number): Float64Array {
  const counts = observedValues(withoutLongReports(series, longestReport), 'new', edges).map((count) =>
    Math.max(0, count),
  );
  if (counts.length === edges.at(-1)! - edges[0]) return counts;
  const daily = new Float64Array(edges.at(-1)! - edges[0]);
  const lengthOf = (period: number) => edges[period + 1] - edges[period];
  const middleOf = (period: number) => edges[period] + lengthOf(period) / 2;
  const logRate = (period: number) => Math.log((counts[period] + 0.5) / lengthOf(period));
  counts.forEach((count, period) => {
    const [from, to] = [period - 1, period + 1].map((beside) => (counts[beside] >= 0 ? beside : period));
    const growth = from === to ? 0 : (logRate(to) - logRate(from)) / (middleOf(to) - middleOf(from));
    const shares = Array.from({ length: lengthOf(period) }, (_, day) => Math.exp(growth * day));
    const total = sum(shares);
    daily.set(
      shares.map((share) => (count * share) / total),
      edges[period] - edges[0],
    );
  });
  return daily;
}
