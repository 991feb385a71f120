import type { ImportChoices } from '../../domain/ingest.ts';
import { cellAt, combinations, describeTable, type Cell, type Column, type Table } from '../tables/table.ts';
import { monthNumber } from '../values/months.ts';
import { markEvidence, parseNumber, settleMark, type DecimalMark } from '../values/numbers.ts';
import { isIsoWeek, parsePeriod, periodBetween, type DateStyle, type Period } from '../values/periods.ts';
import { headerWords, plainText } from '../values/text.ts';
import { Unsettled } from './questions.ts';
import { goesPastDecember, type TimeRoles } from './roles.ts';
import { asTyped } from './swapped-dates.ts';
import { says } from './vocabulary.ts';

/** A column with each distinct cell read: row r means values[codes[r]], which is undefined if it cannot be read. */
export interface ParsedColumn<Value> extends Column {
  values: (Value | undefined)[];
}

export const valueAt = <Value>({ values, codes }: ParsedColumn<Value>, row: number) => values[codes[row]];

const describeColumn = (table: Table, { header }: Column) => `${describeTable(table)}, column "${header}"`;

const differ = (one?: Period, other?: Period) =>
  one?.firstDay !== other?.firstDay || one?.lastDay !== other?.lastDay;

export function settleOrder(cells: Cell[], where: string): DateStyle['dates'] {
  const examples: { dmy?: Cell; mdy?: Cell; either?: Cell } = {};
  for (const cell of cells) {
    const dayFirst = parsePeriod(cell, { dates: 'dmy', weeks: 'iso' });
    const monthFirst = parsePeriod(cell, { dates: 'mdy', weeks: 'iso' });
    if (differ(dayFirst, monthFirst)) examples[dayFirst ? (monthFirst ? 'either' : 'dmy') : 'mdy'] ??= cell;
  }
  const { dmy, mdy, either } = examples;
  if (mdy && !dmy) return 'mdy';
  if (!mdy && (dmy || !either)) return 'dmy';
  const cause = dmy
    ? `${dmy} has the day first, but ${mdy} has the month first`
    : `${either} could have the day or the month first, and no row settles it`;
  throw new Unsettled({
    step: 'columns',
    message: `${where}: ${cause}. Choose day first or month first.`,
    option: '--dates dmy or --dates mdy',
    answers: [
      { label: 'Day first', choices: { dates: 'dmy' } },
      { label: 'Month first', choices: { dates: 'mdy' } },
    ],
  });
}

function settleWeeks({ header, cells }: Column, where: string): DateStyle['weeks'] {
  const stated = /\b(iso|mmwr|cdc)/.exec(headerWords(header))?.[1];
  if (stated) return stated === 'iso' ? 'iso' : 'mmwr';
  const unstated = cells.find(
    (cell) =>
      /\p{L}/u.test(String(cell)) &&
      !isIsoWeek(cell) &&
      differ(
        parsePeriod(cell, { dates: 'dmy', weeks: 'iso' }),
        parsePeriod(cell, { dates: 'dmy', weeks: 'mmwr' }),
      ),
  );
  if (unstated === undefined) return 'iso';
  throw new Unsettled({
    step: 'columns',
    message: `${where}: "${unstated}" could be an ISO week (Monday to Sunday) or an MMWR week (Sunday to Saturday). Choose which.`,
    option: '--weeks iso or --weeks mmwr',
    answers: [
      { label: 'ISO weeks, Monday to Sunday', choices: { weeks: 'iso' } },
      { label: 'MMWR weeks, Sunday to Saturday', choices: { weeks: 'mmwr' } },
    ],
  });
}

/** Several columns as one, whose cells `join` writes. */
function joined(columns: Column[], join: (parts: string[]) => string): Column {
  const { codes, firstRows } = combinations(columns, columns[0].codes.length);
  return {
    header: columns.map(({ header }) => header).join('" and "'),
    tag: '',
    cells: firstRows.map((row) => join(columns.map((column) => String(cellAt(column, row)))).trim()),
    codes,
  };
}

/** Under a header that says "week", 2020-05 and 202005 are weeks and not May. */
function asWeek(cell: Cell): Cell {
  return String(cell)
    .replace(/^(\d{4})[-/ _](\d\d?)$|^(\d{4})\.?(\d\d)$/, '$1$3 week $2$4')
    .replace(/^(\d\d?)[-/ ](\d{4})$/, '$2 week $1');
}

/** The time roles as one column of cells that `parsePeriod` reads. */
function periodColumn({ date, year, month, week, day }: TimeRoles): Column | undefined {
  const whole = (text: string) => plainText(text).replace(/\.0*$|(?<=^[12])[,. ](?=\d{3}$)/, '');
  if (year && week) {
    return joined([year, week], ([year, week]) =>
      /\d{4}/.test(week)
        ? String(asWeek(week))
        : `${year && whole(year)} ${week && `week ${whole(week).replace(/^[a-z._ ]+/, '')}`}`,
    );
  }
  if (year && month) {
    return joined(day ? [year, month, day] : [year, month], (parts) =>
      parts
        .map(whole)
        .map((part) => monthNumber(part) ?? part)
        .join('-'),
    );
  }
  const column = date ?? week;
  if (column)
    return column === week || says.week(column.header) || goesPastDecember(column)
      ? { ...column, cells: column.cells.map(asWeek) }
      : column;
  return (
    year && {
      ...year,
      cells: year.cells.map((cell) =>
        /^\d{4}$/.test(whole(String(cell))) ? `${whole(String(cell))}-01-01` : cell,
      ),
    }
  );
}

/** Each row's period, with one date order and one week system for the whole column. */
export function readPeriods(
  table: Table,
  roles: TimeRoles,
  choices: Pick<ImportChoices, 'dates' | 'weeks'>,
): ParsedColumn<Period> | undefined {
  const given = periodColumn(roles);
  if (!given) return undefined;
  const { start } = roles;
  const where = describeColumn(table, given);
  const column = { ...given, cells: asTyped(given.cells, where, choices.dates) };
  const style = {
    dates: choices.dates ?? settleOrder(column.cells.concat(start?.cells ?? []), where),
    weeks: choices.weeks ?? settleWeeks(column, where),
  };
  if (!start) return { ...column, values: column.cells.map((cell) => parsePeriod(cell, style)) };
  const spans = joined([start, column], (ends) => ends.join(' to '));
  const values = spans.cells.map((cell) => {
    const [first, last = ''] = String(cell).split(' to ');
    return periodBetween(parsePeriod(first, style), parsePeriod(last, style));
  });
  return { ...spans, values };
}

/** The decimal mark that the numbers in a table's other columns show, if they agree. */
function markOfTable({ columns }: Table): DecimalMark | undefined {
  const evidence = columns.map(({ cells }) => markEvidence(cells.slice(0, 1000)));
  const shown = (['point', 'comma'] as const).filter((mark) => evidence.some((counts) => counts[mark] > 0));
  return shown.length === 1 ? shown[0] : undefined;
}

/** Instruments and statistics programs write -999 or -9999 for "not known". Among other large falls it is a number. */
function withoutUnknownCodes(values: (number | undefined)[]): (number | undefined)[] {
  const isCode = (value?: number) => value! < -100 && /^-9{3,}(\.9+)?$/.test(String(value));
  const hasFalls = values.some((value) => value! < -100 && !isCode(value));
  return hasFalls ? values : values.map((value) => (isCode(value) ? NaN : value));
}

/** Each row's number, NaN where it is missing, with one decimal mark for the whole column. */
export function readNumbers(
  table: Table,
  column: Column,
  { countsPeople, decimal }: { countsPeople: boolean; decimal?: DecimalMark },
): ParsedColumn<number> {
  const evidence = markEvidence(column.cells);
  const mark = decimal ?? settleMark(evidence, countsPeople, () => markOfTable(table));
  if (mark)
    return { ...column, values: withoutUnknownCodes(column.cells.map((cell) => parseNumber(cell, mark))) };
  const [example] = evidence.ambiguous;
  const [point, comma] = [parseNumber(example, 'point'), parseNumber(example, 'comma')];
  throw new Unsettled({
    step: 'columns',
    message: `${describeColumn(table, column)}: ${example} could be ${point} or ${comma}. Choose the decimal mark.`,
    option: '--decimal point or --decimal comma',
    answers: [
      { label: `Decimal point: it is ${point}`, choices: { decimal: 'point' } },
      { label: `Decimal comma: it is ${comma}`, choices: { decimal: 'comma' } },
    ],
  });
}
