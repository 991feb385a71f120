import { calendarOf, endOfMonth, formatDay, weekdayOf, type Day } from '../../domain/day.ts';
import type { Step } from '../../domain/step.ts';
import { startOfWeek, WEEK_STARTS } from '../../domain/week.ts';

/** By the weekday on which they start. DHIS2 has no weeks from Tuesday or Friday. */
const WEEK_TYPES = ['SunW', 'W', undefined, 'WedW', 'ThuW', undefined, 'SatW'];

/** The name of the DHIS2 period that runs for one step from `firstDay`, if there is one. */
export function dhis2Period(firstDay: Day, step: Step): string | undefined {
  const digits = formatDay(firstDay).replaceAll('-', '');
  if (step === 'day') return digits;
  if (step === 'month') return endOfMonth(firstDay - 1) === firstDay - 1 ? digits.slice(0, 6) : undefined;
  const weekday = weekdayOf(firstDay);
  // A week belongs to the year of its fourth day.
  const { year } = calendarOf(firstDay + 3);
  const week = (firstDay - startOfWeek(year, 1, weekday)!) / 7 + 1;
  if (step === 'week') return WEEK_TYPES[weekday] && `${year}${WEEK_TYPES[weekday]}${week}`;
  return weekday === WEEK_STARTS.iso && week % 2 === 1 ? `${year}BiW${(week + 1) / 2}` : undefined;
}
