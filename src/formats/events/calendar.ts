import { calendarOf, endOfMonth, type Day } from '../../domain/day.ts';
import { STEP_DAYS, type Step } from '../../domain/step.ts';
import type { Period } from '../values/periods.ts';

/** Fewer dates than this may fall on one weekday by chance. */
const TELLING_DATES = 5;

/** Events are dated by day, unless their dates are whole weeks or months, or plainly stand for them. */
export function stepOfEvents(periods: Period[], saysWeek: boolean, storedStep?: Step): Step {
  const longest = periods.reduce((most, { firstDay, lastDay }) => Math.max(most, lastDay - firstDay + 1), 1);
  if (longest > 1) return longest <= 7 ? 'week' : longest <= 14 ? 'fortnight' : 'month';
  const days = [...new Set(periods.map(({ lastDay }) => lastDay))];
  const isTelling = days.length >= TELLING_DATES;
  const areApart = (length: number) => days.every((day) => (day - days[0]) % length === 0);
  if (storedStep === 'fortnight' && areApart(14)) return 'fortnight';
  if (areApart(7) && (saysWeek || isTelling || storedStep === 'week')) return 'week';
  const areMonths =
    days.every((day) => calendarOf(day).date === 1) || days.every((day) => day === endOfMonth(day));
  return areMonths && (isTelling || storedStep === 'month') ? 'month' : 'day';
}

/** The period of this step that holds `day`, where one such period ends on `anchor`. */
export function periodAround(day: Day, step: Step, anchor: Day): Period {
  if (step === 'month') return { firstDay: day - calendarOf(day).date + 1, lastDay: endOfMonth(day) };
  const length = STEP_DAYS[step];
  const lastDay = anchor + length * Math.ceil((day - anchor) / length);
  return { firstDay: lastDay - length + 1, lastDay };
}

/** In order, every period that shares a day with one of the ranges. */
export function periodsWithin(ranges: Period[], step: Step, anchor: Day): Period[] {
  const periods: Period[] = [];
  for (const { firstDay, lastDay } of ranges.toSorted((one, other) => one.firstDay - other.firstDay)) {
    let day = Math.max(firstDay, (periods.at(-1)?.lastDay ?? -Infinity) + 1);
    for (; day <= lastDay; day = periods.at(-1)!.lastDay + 1) periods.push(periodAround(day, step, anchor));
  }
  return periods;
}
