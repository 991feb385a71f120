import { dayOf, endOfMonth, existingDay, formatDay, type Day } from '../../domain/day.ts';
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
const WEEK_WORD =
  '(?:epi(?:demiological)?[- ]?)?(?:w|wk|week|ew|s|se|sem|semaine|semana)(?: epi[a-z]*)?\\.? ?';
const YEAR_THEN_WEEK = new RegExp(`^(\\d{4})[-/ _,]*${WEEK_WORD}(\\d{1,2})$`);
const WEEK_THEN_YEAR = new RegExp(`^${WEEK_WORD}(\\d{1,2})(?:[-/ _,(]+| of | del? )(\\d{4})\\)?$`);
/** Beside its dates, a week's number adds nothing. DHIS2 names weeks so: "Week 5 2021-02-01 - 2021-02-07". */
const WEEK_THEN_DATES = new RegExp(`^${WEEK_WORD}\\d{1,2}[:,]? \\(?([^)]+)\\)?$`);
const WEEK_BY_ITS_END = /^(?:week end(?:ing|ed)|w\/e):? (?:on )?(.+)$/;
const WEEK_BY_ITS_START =
  /^(?:week (?:starting|beginning|commencing|of)|w\/c|semaine du|semana del?):? (?:on )?(.+)$/;

/** A time of day, with any zone. The date is taken as written. */
const TIME =
  /(?:(?:t|(?<=\d{4}):|,? (?:at |a |as )?)\d{1,2}[:h]\d\d(?::\d\d(?:[.,]\d+)?)?|t\d{6}) ?(?:[ap]\.? ?m\.?)? ?(?:z|[a-z]{3,4})? ?(?:[-+]\d\d:?(?:\d\d)?)?(?: \([^)]*\))?$/;
const WEEKDAY_NAME =
  /^(?:mon|tue|wed|thu|fri|sat|sun|lun|mardi|martes|mar(?=\.?,? \d+(?:er)? (?:de )?[a-z]{3,}\.?,? (?:de )?\d+$)|mer|mie|jeu|jue|ven|vie|sam|sab|dim|dom|seg|ter|qua|qui|sex)[a-z-]*\.?,? /;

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
  if ((match = /^(\d{4})-w(\d\d)-([1-7])$/.exec(text))) {
    const monday = week(match[1], Number(match[2]), WEEK_STARTS.iso)?.firstDay;
    return spanning(monday === undefined ? undefined : monday + Number(match[3]) - 1, 1);
  }
  if ((match = YEAR_THEN_WEEK.exec(text))) return week(match[1], Number(match[2]), WEEK_STARTS[style.weeks]);
  if ((match = WEEK_THEN_YEAR.exec(text))) return week(match[2], Number(match[1]), WEEK_STARTS[style.weeks]);
  return undefined;
}

/** 2021-W05 and 2021W5 are the ISO and DHIS2 ways to write a week that starts on Monday. */
export function isIsoWeek(cell: Cell): boolean {
  return /^\d{4}-?w\d{1,2}\**$/.test(plainText(cell));
}

function parseDigits(text: string, style: DateStyle): Period | undefined {
  let match = /^(\d{4})([-/._ ]) ?(\d{1,2})\2 ?(\d{1,2})\.?$/.exec(text);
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
  const month = monthNumber(words.join(' '));
  if (month === undefined || first === undefined || more.length > 0) return undefined;
  if (second !== undefined)
    return first.length === 4 ? dayPeriod(first, month, second) : dayPeriod(second, month, first);
  // A spreadsheet shows March 2021 as Mar-21. "21 Mar" and "Mar 21" are days without a year.
  return first.length === 4 || /^[a-z]+\.?(?:[-/]| ['’])\d\d$/.test(text)
    ? monthPeriod(first, month)
    : undefined;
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

/** A range whose start leaves its month or year to its end: "1-7 Feb 2021", "28 Dec - 3 Jan 2021", "Feb 1-7, 2021". */
function parseShortRange(start: string, end: string): Period | undefined {
  const month = /\p{L}{3,}/u.exec(start)?.[0] ?? '';
  const last = parseWithMonthName(end) ?? parseWithMonthName(`${month} ${end}`);
  if (!last || last.firstDay !== last.lastDay || !/\d{4}$/.test(end) || start.match(/\d+/g)?.length !== 1)
    return undefined;
  // The start is the latest such day, up to a month before the end.
  for (let firstDay = last.lastDay - 1; firstDay >= last.lastDay - 31; firstDay--) {
    const [, ownMonth, ownDate] = formatDay(firstDay).split('-').map(Number);
    if (ownDate === Number(/\d+/.exec(start)) && (!month || monthNumber(month) === ownMonth))
      return { firstDay, lastDay: last.lastDay };
  }
  return undefined;
}

function parseRange(text: string, style: DateStyle): Period | undefined {
  for (const separator of [/ (?:-|to|au|al?) /, '/', '-']) {
    const ends = text.replace(/^(?:from|du|del?) /, '').split(separator);
    if (ends.length !== 2) continue;
    const [start, end] = ends;
    // "3/4 Feb 2021" is no range, and may be a mistyped date.
    return (
      periodBetween(parseSingle(start, style), parseSingle(end, style)) ??
      (separator === '/' ? undefined : parseShortRange(start, end))
    );
  }
  return undefined;
}

function parseNamedWeek(text: string, style: DateStyle): Period | undefined {
  let match = WEEK_THEN_DATES.exec(text);
  if (match) return parseRange(match[1], style);
  if (!(match = WEEK_BY_ITS_END.exec(text) ?? WEEK_BY_ITS_START.exec(text))) return undefined;
  const date = parseSingle(match[1], style);
  if (!date) return parseRange(match[1], style);
  if (date.firstDay !== date.lastDay) return undefined;
  return spanning(date.firstDay - (WEEK_BY_ITS_END.test(text) ? 6 : 0), 7);
}

/** Reads a date, week, month or range of dates, whatever the machine's time zone and language. */
export function parsePeriod(cell: Cell, style: DateStyle): Period | undefined {
  if (String(cell).length > 80) return undefined;
  // A star marks a provisional date.
  const text = plainText(cell).replace(/^le | ?\*+$/g, '');
  return parseSingle(text, style) ?? parseNamedWeek(text, style) ?? parseRange(text, style);
}

/** Whether the cell can be read as a period in either order. */
export function isPeriod(cell: Cell): boolean {
  return Boolean(
    parsePeriod(cell, { dates: 'dmy', weeks: 'iso' }) ?? parsePeriod(cell, { dates: 'mdy', weeks: 'mmwr' }),
  );
}

const QUARTER_WORD = '(?:q|t|qtr|quarter|trim|trimestre)';
const QUARTER = new RegExp(`^(?:${QUARTER_WORD} ?[1-4]|[1-4][a-z]{0,3} ?${QUARTER_WORD})$`);
const MONTH_RANGE = /^(\p{L}+) (?:to |a )?(\p{L}+)$/u;

/** Whether the cell names a quarter, with or without its year: 2021Q1, "1er trimestre 2021", "January - March 2021". */
export function isQuarter(cell: Cell): boolean {
  const text = plainText(cell)
    .replace(/\d{4}|\b(?:of|del?)\b|[-/_,.]/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
  const [first = NaN, last = NaN] = MONTH_RANGE.exec(text)?.slice(1).map(monthNumber) ?? [];
  return QUARTER.test(text) || last - first === 2;
}
