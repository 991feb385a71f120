/** A calendar day, counted from 1970-01-01. It has no time and no time zone. */
export type Day = number;

export const MILLISECONDS_PER_DAY = 86_400_000;

/** Months count from 1. Values out of range roll over, so date 0 is the last day of the month before. */
export function dayOf(year: number, month: number, date: number): Day {
  return Date.UTC(year, month - 1, date) / MILLISECONDS_PER_DAY;
}

export function calendarOf(day: Day): { year: number; month: number; date: number } {
  const moment = new Date(day * MILLISECONDS_PER_DAY);
  return { year: moment.getUTCFullYear(), month: moment.getUTCMonth() + 1, date: moment.getUTCDate() };
}

/** The day with this date, or undefined if the calendar has none, as with 31 November. */
export function existingDay(year: number, month: number, date: number): Day | undefined {
  const day = dayOf(year, month, date);
  const calendar = calendarOf(day);
  return calendar.year === year && calendar.month === month && calendar.date === date ? day : undefined;
}

export function parseIsoDay(text: string): Day | undefined {
  const match = /^(\d{4})-(\d{2})-(\d{2})$/.exec(text);
  return match ? existingDay(Number(match[1]), Number(match[2]), Number(match[3])) : undefined;
}

/** As in 2018-02-18. */
export function formatDay(day: Day): string {
  return new Date(day * MILLISECONDS_PER_DAY).toISOString().slice(0, 10);
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** As in 18 Feb 2018, whatever the machine's language. */
export function describeDay(day: Day): string {
  const { year, month, date } = calendarOf(day);
  return `${date} ${MONTHS[month - 1]} ${year}`;
}

/** 0 is Sunday, 6 is Saturday. */
export function weekdayOf(day: Day): number {
  return (((day + 4) % 7) + 7) % 7;
}

export function endOfMonth(day: Day): Day {
  const { year, month } = calendarOf(day);
  return dayOf(year, month + 1, 0);
}
