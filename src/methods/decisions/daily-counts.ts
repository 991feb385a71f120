import type { Series } from '../../domain/signal.ts';
import { observedValues } from '../series/resample.ts';

/** A report that covers more than `longest` days has no shape within it, so its days are unknown. */
function withoutLongReports({ firstDay, lastDay, value }: Series, longest: number): Series {
  const isKept = (_: number, report: number) => lastDay[report] - firstDay[report] < longest;
  let report = 0;
  while (report < value.length && isKept(0, report)) report++;
  if (report === value.length) return { firstDay, lastDay, value };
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
    const from = period > 0 && counts[period - 1] >= 0 ? period - 1 : period;
    const to = counts[period + 1] >= 0 ? period + 1 : period;
    const growth = from === to ? 0 : (logRate(to) - logRate(from)) / (middleOf(to) - middleOf(from));
    const [start, length] = [edges[period] - edges[0], lengthOf(period)];
    let total = 0;
    for (let day = 0, share = 1, ratio = Math.exp(growth); day < length; day++, share *= ratio)
      total += daily[start + day] = share;
    for (let day = start; day < start + length; day++) daily[day] = (count * daily[day]) / total;
  });
  return daily;
}
