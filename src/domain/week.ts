import { dayOf, weekdayOf, type Day } from './day.ts';

/** The weekday on which each system's weeks start; 0 is Sunday. */
export const WEEK_STARTS = { iso: 1, mmwr: 0 } as const;

/** In ISO, MMWR and DHIS2 numbering alike, week 1 holds 4 January. */
function startOfWeekOne(year: number, firstWeekday: number): Day {
  const fourth = dayOf(year, 1, 4);
  return fourth - ((weekdayOf(fourth) - firstWeekday + 7) % 7);
}

/** The first day of a numbered week, or undefined if the year has no such week. */
export function startOfWeek(year: number, week: number, firstWeekday: number): Day | undefined {
  const start = startOfWeekOne(year, firstWeekday) + 7 * (week - 1);
  return week >= 1 && start < startOfWeekOne(year + 1, firstWeekday) ? start : undefined;
}
