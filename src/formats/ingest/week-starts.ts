import { calendarOf, weekdayOf, type Day } from '../../domain/day.ts';
import { startOfWeek, WEEK_STARTS } from '../../domain/week.ts';
import { cellAt, combinations, type Column, type Table } from '../tables/table.ts';
import type { Period } from '../values/periods.ts';
import { plainText } from '../values/text.ts';
import { valueAt, type ParsedColumn } from './columns.ts';
import { says } from './vocabulary.ts';

/** A week belongs to the year of its middle day. */
const startsWeek = (day: Day, week: number, weekday = weekdayOf(day)) =>
  startOfWeek(calendarOf(day + 3).year, week, weekday) === day;

/** Whether each date is the Monday or Sunday that starts the week numbered beside it. */
function startNumberedWeeks(dates: ParsedColumn<Period>, weeks: Column): boolean {
  const pairs = combinations([dates, weeks], weeks.codes.length).firstRows.flatMap((row) => {
    const day = valueAt(dates, row)?.lastDay;
    const week = /^\D*(\d\d?)\D*$/.exec(plainText(cellAt(weeks, row)).replace(/(19|20)\d\d/, ''));
    return day !== undefined && week ? { day, week: Number(week[1]) } : [];
  });
  // In some years a Sunday starts an MMWR week and ends the ISO week of the same number.
  return (
    pairs.every(({ day, week }) => weekdayOf(day) <= WEEK_STARTS.iso && startsWeek(day, week)) &&
    !pairs.every(({ day, week }) => startsWeek(day - 6, week, WEEK_STARTS.iso))
  );
}

/** Whether the header of a long table's dates, or a column of week numbers, shows that they start their periods. */
export function datesStart({ columns }: Table, dates: ParsedColumn<Period>): boolean {
  const own = columns.find(({ header }) => header === dates.header);
  if (!own) return false;
  const isWeeks = (column: Column) => column !== own && says.week(column.header);
  return (
    says.start(own.header) !== undefined ||
    columns.some((column) => isWeeks(column) && startNumberedWeeks(dates, column))
  );
}
