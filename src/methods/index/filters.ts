import type { IndexSettings } from '../../domain/synthetic-index.ts';
import { mean } from '../numerics/summaries.ts';

type Filter = (values: Float64Array, span: number) => Float64Array;

const trailingMean: Filter = (values, span) =>
  values.map((_, period) => mean(values.subarray(Math.max(0, period - span + 1), period + 1)));

const exponential: Filter = (values, span) => {
  let level = values[0];
  return values.map((value) => (level += (2 / (span + 1)) * (value - level)));
};

/** Second order, by the bilinear transform. Its cut-off is one cycle in two spans, near the moving average's. */
const butterworth: Filter = (values, span) => {
  const warped = Math.tan(Math.PI / (2 * span));
  const norm = 1 + Math.SQRT2 * warped + warped ** 2;
  const gain = warped ** 2 / norm;
  const first = (2 * (warped ** 2 - 1)) / norm;
  const second = (1 - Math.SQRT2 * warped + warped ** 2) / norm;
  let [last, beforeLast] = [values[0], values[0]];
  return values.map((value, period) => {
    const input = value + 2 * values[Math.max(0, period - 1)] + values[Math.max(0, period - 2)];
    [last, beforeLast] = [gain * input - first * last - second * beforeLast, last];
    return last;
  });
};

/** Continues the last span with its trend, so that the end is neither flattened nor bent by its weekdays. */
function extended(values: Float64Array, span: number): Float64Array {
  const trend =
    values.length < 2 * span ? 0 : mean(values.subarray(-span)) - mean(values.subarray(-2 * span, -span));
  const lowest = values.reduce((low, value) => Math.min(low, value), 0);
  return Float64Array.from([
    ...values,
    ...values.slice(-span).map((value) => Math.max(lowest, value + trend)),
  ]);
}

/** `span` is in periods. With `lookAhead` the filter is centred and has no lag; without, it reads no later period. */
export function lowPass(
  values: Float64Array,
  filter: IndexSettings['filter'],
  span: number,
  lookAhead: boolean,
): Float64Array {
  if (filter === 'none' || span < 2) return values;
  const run = { 'moving-average': trailingMean, exponential, butterworth }[filter];
  if (!lookAhead) return run(values, span);
  const width = Math.min(span, values.length);
  const padded = extended(extended(values.toReversed(), width).reverse(), width);
  const forwards = run(padded, width);
  if (filter !== 'moving-average') return run(forwards.reverse(), width).reverse().slice(width, -width);
  const [near, far] = [Math.floor((width - 1) / 2), Math.floor(width / 2)];
  return values.map((_, period) => (forwards[width + period + near] + forwards[width + period + far]) / 2);
}
