import { mean } from '../numerics/summaries.ts';

/** Above this daily mean, a count of zero is a report held back: by chance it has odds of e⁻¹⁰. */
const BUSY = 10;
/** A longer run of zeros is believed. */
const LONGEST_BACKLOG = 7;

/**
 * Daily counts in which a busy place's zeros are unknown, and the report that ends them is shared over their days.
 * Without `lookAhead` the earlier days stay unknown, and only the day of that report takes its share.
 */
export function withoutBacklogs(counts: Float64Array, lookAhead: boolean): Float64Array {
  const shared = counts.slice();
  for (let day = 1; day < counts.length; day++) {
    if (counts[day] !== 0 || counts[day - 1] === 0) continue;
    const week = counts.subarray(Math.max(0, day - 7), day).filter((count) => !Number.isNaN(count));
    if (!(mean(week) >= BUSY)) continue;
    let end = day;
    while (end - day <= LONGEST_BACKLOG && (counts[end] === 0 || Number.isNaN(counts[end]))) end++;
    const held = counts.subarray(day, end);
    if (held.length > LONGEST_BACKLOG) {
      if (!lookAhead || held.includes(NaN)) shared.fill(NaN, day, day + LONGEST_BACKLOG);
      continue;
    }
    // After a missing report, there is no telling whether the backlog came out in it or in the next.
    const share = held.includes(NaN) ? NaN : counts[end] / (held.length + 1);
    shared.fill(lookAhead ? share : NaN, day, end).fill(share, end, end + 1);
    day = end;
  }
  return shared;
}
