import type { Day } from '../../domain/day.ts';
import { clamp } from '../numerics/summaries.ts';
import { upTo } from './table.ts';

const MOST_SELECTIONS = 4;

/** The latest day on which features are chosen: every 8 weeks from the first report, slowing to every 52 as data grow. */
export function selectionDay(firstDay: Day, origin: Day): Day {
  const next = (weeks: number) => weeks + clamp(Math.floor(weeks / 3), 8, 52);
  let weeks = 0;
  while (firstDay + 7 * next(weeks) <= origin) weeks = next(weeks);
  return firstDay + 7 * weeks;
}

/** The horizons with a selection of their own: each of up to four, or four spread over more. The rest share the nearest. */
export function selectionHorizons(horizons: number): number[] {
  const count = Math.min(horizons, MOST_SELECTIONS);
  return upTo(count).map((index) => 1 + Math.round((index * (horizons - 1)) / Math.max(1, count - 1)));
}
