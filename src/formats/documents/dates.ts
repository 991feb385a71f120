import { formatDay, MILLISECONDS_PER_DAY, parseIsoDay, type Day } from '../../domain/day.ts';
import { parsePeriod, type DateStyle } from '../values/periods.ts';
import { plainText } from '../values/text.ts';

export type DateOrder = DateStyle['dates'];

/** A time of day and all that follows it, such as a zone, or a second date on which an article was changed. */
const FROM_TIME = /(?:t|,? (?:at |a las |a |- )?)\d{1,2}[:h]\d\d.*$/;

/** The date in a cell, as written, without its time. Unix time, in seconds or milliseconds, is in UTC. */
export function datePart(text: string): string {
  if (/^\d{4}-\d\d-\d\d(?:$|[T ]\d)/.test(text)) return text.slice(0, 10);
  if (/^1\d{9}(\d{3}|\.\d+)?$/.test(text)) {
    return formatDay(Math.floor((1000 * Number(text.slice(0, 10))) / MILLISECONDS_PER_DAY));
  }
  return text.length > 120 ? '…' : plainText(text).replace(FROM_TIME, '');
}

/** The day that a `datePart` names. A month or a week is none. */
export function dayIn(date: string, dates: DateOrder): Day | undefined {
  const day = parseIsoDay(date);
  if (day !== undefined) return day;
  const period = parsePeriod(date, { dates, weeks: 'iso' });
  return period?.firstDay === period?.lastDay ? period?.firstDay : undefined;
}

export function isDate(text: string): boolean {
  const date = datePart(text);
  return (dayIn(date, 'dmy') ?? dayIn(date, 'mdy')) !== undefined;
}
