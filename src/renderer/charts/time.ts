import { MILLISECONDS_PER_DAY, type Day } from '../../domain/day.ts';

/** Where a day lies on a time axis. */
export function timeOf(day: Day): number {
  return day * MILLISECONDS_PER_DAY;
}

export function dayAt(time: number): Day {
  return Math.round(time / MILLISECONDS_PER_DAY);
}
