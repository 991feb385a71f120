import type { Series, SignalKind } from '../../domain/signal.ts';

export interface Resampled {
  /** A count is scaled up from the known days to the whole period; a level is their mean. NaN if no day is known. */
  value: Float64Array;
  /** The share of the period's days that are known. */
  coverage: Float64Array;
}

/**
 * A series over other periods; period i runs from the day after edges[i] to edges[i + 1].
 * A count is spread evenly over its days, which for running totals is linear interpolation.
 */
export function resample(series: Series, kind: SignalKind, edges: ArrayLike<number>): Resampled {
  const { firstDay, lastDay } = series;
  const periods = Math.max(0, edges.length - 1);
  const value = new Float64Array(periods);
  const coverage = new Float64Array(periods);
  let start = 0;
  for (let period = 0; period < periods; period++) {
    const before = edges[period];
    const end = edges[period + 1];
    while (start < lastDay.length && lastDay[start] <= before) start++;
    let sum = 0;
    let known = 0;
    for (let report = start; report < lastDay.length && firstDay[report] <= end; report++) {
      const overlap = Math.min(end, lastDay[report]) - Math.max(before, firstDay[report] - 1);
      const weight = kind === 'level' ? overlap : overlap / (lastDay[report] - firstDay[report] + 1);
      sum += series.value[report] * weight;
      known += overlap;
    }
    coverage[period] = known / (end - before);
    value[period] = sum / (kind === 'level' ? known : coverage[period]);
  }
  return { value, coverage };
}

/** As `resample`, but a count is unknown unless all its days are known. A level needs one known day. */
export function observedValues(series: Series, kind: SignalKind, edges: ArrayLike<number>): Float64Array {
  const { value, coverage } = resample(series, kind, edges);
  if (kind === 'level') return value;
  for (let period = 0; period < value.length; period++) if (coverage[period] !== 1) value[period] = NaN;
  return value;
}
