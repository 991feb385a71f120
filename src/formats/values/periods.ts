import { dayOf, endOfMonth, existingDay, type Day } from '../../domain/day.ts';
import { startOfWeek, WEEK_STARTS } from '../../domain/week.ts';
import type { Cell } from '../tables/table.ts';
import { monthNumber } from './months.ts';
import { plainText } from './text.ts';

/** The days that a cell names. A plain date is its own first and last day. */
export interface Period {
  firstDay: Day;
  lastDay: Day;
}

export interface DateStyle {
  dates: 'dmy' | 'mdy';
  weeks: 'iso' | 'mmwr';
}

const [FIRST_YEAR, LAST_YEAR] = [1900, 2099];

/** Spreadsheets count days from here. Only numbers for 1954 to 2064 are taken as dates. */
const SERIAL_ZERO = dayOf(1899, 12, 30);
const [FIRST_SERIAL, LAST_SERIAL] = [20_000, 60_000];

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const WEEK_WORD = '(?:epi ?)?(?:w|wk|week|ew|s|se|sem|semaine|semana)\\.? ?';
const YEAR_THEN_WEEK = new RegExp(`^(\\d{4})[-/ _,]*${WEEK_WORD}(\\d{1,2})$`);
const WEEK_THEN_YEAR = new RegExp(`^${WEEK_WORD}(\\d{1,2})(?:[-/ _,]+| of | de )(\\d{4})$`);

/** A time of day, with any zone. The date is taken as written. */
const TIME =
  /(?:t|,? (?:at )?)\d{1,2}[:h]\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|[a-z]{3,4})? ?(?:[-+]\d\d:?(?:\d\d)?)?$/;
const WEEKDAY_NAME =
  /^(?:mon|tue|wed|thu|fri|sat|sun|lun|mardi|martes|mer|mie|jeu|jue|ven|vie|sam|sab|dim|dom|seg|ter|qua|qui|sex)[a-z-]*\.?,? /;

function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length === 2) return year + (year < 60 ? 2000 : 1900);
  return digits.length === 4 && year >= FIRST_YEAR && year <= LAST_YEAR ? year : NaN;
}

function spanning(firstDay: Day | undefined, days: number): Period | undefined {
  return firstDay === undefined ? undefined : { firstDay, lastDay: firstDay + days - 1 };
}

function dayPeriod(year: string, month: string | number, date: string): Period | undefined {
  return spanning(existingDay(fullYear(year), Number(month), Number(date)), 1);
}

function monthPeriod(year: string, month: string | number): Period | undefined {
  const firstDay = existingDay(fullYear(year), Number(month), 1);
  return firstDay === undefined ? undefined : { firstDay, lastDay: endOfMonth(firstDay) };
}

function parseWeek(text: string, style: DateStyle): Period | undefined {
  const week = (year: string, number: number, firstWeekday: number, days = 7) =>
    spanning(startOfWeek(fullYear(year), number, firstWeekday), days);
  let match = /^(\d{4})-?(sun|wed|thu|sat|bi)w(\d{1,2})$/.exec(text);
  if (match?.[2] === 'bi') return week(match[1], 2 * Number(match[3]) - 1, WEEK_STARTS.iso, 14);
  if (match) return week(match[1], Number(match[3]), WEEKDAYS.indexOf(match[2]));
  if ((match = YEAR_THEN_WEEK.exec(text))) return week(match[1], Number(match[2]), WEEK_STARTS[style.weeks]);
  if ((match = WEEK_THEN_YEAR.exec(text))) return week(match[2], Number(match[1]), WEEK_STARTS[style.weeks]);
  return undefined;
}

/** 2021-W05 and 2021W5 are the ISO and DHIS2 ways to write a week that starts on Monday. */
export function isIsoWeek(cell: Cell): boolean {
  return /^\d{4}-?w\d{1,2}$/.test(plainText(cell));
}

function parseDigits(text: string, style: DateStyle): Period | undefined {
  let match = /^(\d{4})([-/. ])(\d{1,2})\2(\d{1,2})\.?$/.exec(text);
  if (match) return dayPeriod(match[1], match[3], match[4]);
  if ((match = /^(\d{1,2})([-/. ]) ?(\d{1,2})\2 ?(\d{4}|\d\d)\.?$/.exec(text))) {
    const [, first, , second, year] = match;
    return style.dates === 'dmy' ? dayPeriod(year, second, first) : dayPeriod(year, first, second);
  }
  if ((match = /^(\d{4})(\d\d)(\d\d)$/.exec(text))) return dayPeriod(match[1], match[2], match[3]);
  if ((match = /^(\d{4})(?:[-/m](\d\d?)|(\d\d))$/.exec(text)))
    return monthPeriod(match[1], match[2] ?? match[3]);
  if ((match = /^(\d{1,2})[-/.](\d{4})$/.exec(text))) return monthPeriod(match[2], match[1]);
  const serial = /^\d{5}([.,]\d+)?$/.test(text) ? parseInt(text) : NaN;
  return serial >= FIRST_SERIAL && serial <= LAST_SERIAL ? spanning(SERIAL_ZERO + serial, 1) : undefined;
}

function parseWithMonthName(text: string): Period | undefined {
  const parts = text.replace(/(?<=\d)(st|nd|rd|th|er|o)\b|\b(del?|of)\b/g, ' ').match(/\p{L}+|\d+/gu) ?? [];
  const words = parts.filter((part) => !/\d/.test(part));
  const [first, second, ...more] = parts.filter((part) => /\d/.test(part));
  const month = words.length === 1 ? monthNumber(words[0]) : undefined;
  if (month === undefined || first === undefined || more.length > 0) return undefined;
  if (second !== undefined)
    return first.length === 4 ? dayPeriod(first, month, second) : dayPeriod(second, month, first);
  // A spreadsheet shows March 2021 as Mar-21. "21 Mar" and "Mar 21" are days without a year.
  return first.length === 4 || /^[a-z]+\.?-\d\d$/.test(text) ? monthPeriod(first, month) : undefined;
}

function parseSingle(text: string, style: DateStyle): Period | undefined {
  const date = text.replace(TIME, '').replace(WEEKDAY_NAME, '');
  return parseDigits(date, style) ?? parseWeek(date, style) ?? parseWithMonthName(date);
}

export function periodBetween(start: Period | undefined, end: Period | undefined): Period | undefined {
  return start && end && start.firstDay <= end.lastDay
    ? { firstDay: start.firstDay, lastDay: end.lastDay }
    : undefined;
}

/** Reads a date, week, month or range of dates, whatever the machine's time zone and language. */
export function parsePeriod(cell: Cell, style: DateStyle): Period | undefined {
  if (String(cell).length > 80) return undefined;
  const text = plainText(cell);
  const single = parseSingle(text, style);
  if (single) return single;
  for (const separator of [/ (?:-|to|au|al?) /, '/', '-']) {
    const ends = text.split(separator);
    if (ends.length === 2) return periodBetween(parseSingle(ends[0], style), parseSingle(ends[1], style));
  }
  return undefined;
}

/** Whether the cell can be read as a period in either order. */
export function isPeriod(cell: Cell): boolean {
  return Boolean(
    parsePeriod(cell, { dates: 'dmy', weeks: 'iso' }) ?? parsePeriod(cell, { dates: 'mdy', weeks: 'mmwr' }),
  );
}
