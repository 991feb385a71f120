import type { SeriesOverview } from '../../domain/views.ts';

/** What is known of one place in one period. */
export const COVERAGE_STATES = [
  'Reported',
  'Covered by a later report',
  'Reported, count unknown',
  'No report',
] as const;

export function coverageAt(
  { days, reports, values }: SeriesOverview,
  placeIndex: number,
  period: number,
): number {
  const cell = placeIndex * days.length + period;
  return (Number.isNaN(values[cell]) ? 2 : 0) + (reports[cell] > 0 ? 0 : 1);
}

/** Neighbouring periods in the same state, which are drawn as one block. */
export function coverageRuns(overview: SeriesOverview, placeIndex: number) {
  const runs: { state: number; first: number; last: number }[] = [];
  for (let period = 0; period < overview.days.length; period++) {
    const state = coverageAt(overview, placeIndex, period);
    const run = runs.at(-1);
    if (run?.state === state) run.last = period;
    else runs.push({ state, first: period, last: period });
  }
  return runs;
}
