import { describeDay } from '../../domain/day.ts';
import type { ImportQuestion } from '../../domain/ingest.ts';
import { isTotalName } from '../../domain/names.ts';
import type { Place } from '../../domain/place.ts';
import { cellAt, describeRow, type Column } from '../tables/table.ts';
import { valueAt } from './columns.ts';
import type { Entries } from './entries.ts';
import { UNNAMED_PLACE } from './layout.ts';
import type { Ledger } from './ledger.ts';
import { Unsettled } from './questions.ts';
import { says } from './vocabulary.ts';

/** One place's rows in order of date, one for each date as the file gives it. */
export interface Reports {
  place: Place;
  firstDay: Int32Array;
  lastDay: Int32Array;
  /** One array for each of the entries' numbers; NaN is unknown. */
  values: Float64Array[];
}

/** A column such as age or sex that is not yet being added up, and in which the two rows differ. */
function splitBetween({ splits }: Entries, [one, other]: number[]): Column | undefined {
  return splits.find(({ codes }) => codes[one] !== codes[other]);
}

/** The rows of each group. Where a column has a group for everyone, its other groups are left out. */
function partsOf(rows: number[], [group, ...others]: Column[]): number[][] {
  if (!group) return [rows];
  const parts = [...Map.groupBy(rows, (row) => String(cellAt(group, row)))];
  const total = parts.find(([name]) => isTotalName(name) || says.everyone(name));
  return (total ? [total] : parts).flatMap(([, own]) => partsOf(own, others));
}

function conflict(entries: Entries, place: Place, number: number, rows: number[]): ImportQuestion {
  const { table, periods, numbers } = entries;
  const column = numbers[number];
  const when = periods ? ` for ${describeDay(valueAt(periods, rows[0])!.lastDay)}` : '';
  const [one, other] = rows.map((row) => `${valueAt(column, row)} (${describeRow(table, row)})`);
  const split = splitBetween(entries, rows);
  const wayOut = split
    ? `The rows differ in "${split.header}". Add up its groups, or keep one row for each place and date, in the file or with a filter.`
    : place.name === UNNAMED_PLACE
      ? 'If they are from different places, choose the column that names them.'
      : 'Keep one of them in the file, or with a filter. If they are two places, choose the column that tells them apart as the parent or the code.';
  return {
    step: 'problems',
    message: `${place.name} has two values of ${column.name}${when}: ${one} and ${other}. ${wayOut}`,
    option: split
      ? `--column "group=${split.header}"`
      : place.name === UNNAMED_PLACE
        ? '--column location=HEADER'
        : '',
    answers: split
      ? [{ label: `Add up over ${split.header}`, choices: { columns: { group: split.header } } }]
      : [],
  };
}

/** Puts each place's rows in order. Repeats count once, groups such as age bands add up, and a conflict is asked about. */
export function collate(entries: Entries, rowsByPlace: Map<Place, number[]>, ledger: Ledger): Reports[] {
  const { periods, numbers, groups, variable, issued } = entries;
  const days = Int32Array.from(periods?.values ?? [], (period) => period?.lastDay ?? 0);
  const dayOfRow = (row: number) => (periods ? days[periods.codes[row]] : 0);

  /** The value on which rows for the same thing agree. */
  const agreed = (place: Place, rows: number[], number: number) => {
    const known = rows.filter((row) => !Number.isNaN(valueAt(numbers[number], row)));
    const value = known.length > 0 ? valueAt(numbers[number], known[0])! : NaN;
    const rival = known.find(
      (row) => valueAt(numbers[number], row) !== value || splitBetween(entries, [known[0], row]),
    );
    if (rival !== undefined) throw new Unsettled(conflict(entries, place, number, [known[0], rival]));
    ledger.record(known[0] ?? rows[0], 'used');
    return value;
  };
  const latest = (rows: number[]) => {
    if (!issued) return rows;
    const day = rows.reduce((day, row) => Math.max(day, valueAt(issued, row)!.lastDay), -Infinity);
    return rows.filter((row) => valueAt(issued, row)!.lastDay === day);
  };
  const ofOneVariable = (place: Place, rows: number[]) => {
    const parts = partsOf(rows, groups).map(latest);
    for (const row of parts.flat()) ledger.record(row, 'repeated');
    return numbers.map((_, number) => parts.reduce((sum, part) => sum + agreed(place, part, number), 0));
  };
  const combined = (place: Place, rows: number[]) => {
    if (!variable) return ofOneVariable(place, rows);
    const values = numbers.map(() => NaN);
    for (const own of Map.groupBy(rows, (row) => variable.codes[row]).values()) {
      if (own.length === 1) ledger.record(own[0], 'used');
      const found =
        own.length === 1 ? numbers.map((column) => valueAt(column, own[0])!) : ofOneVariable(place, own);
      found.forEach((value, number) => Number.isNaN(value) || (values[number] = value));
    }
    return values;
  };

  return [...rowsByPlace].map(([place, rows]) => {
    rows.sort((one, other) => dayOfRow(one) - dayOfRow(other) || one - other);
    const starts: number[] = [];
    for (let index = 0; index < rows.length; index++)
      if (index === 0 || dayOfRow(rows[index]) !== dayOfRow(rows[index - 1])) starts.push(index);
    const reports: Reports = {
      place,
      firstDay: new Int32Array(starts.length),
      lastDay: new Int32Array(starts.length),
      values: numbers.map(() => new Float64Array(starts.length)),
    };
    starts.forEach((start, report) => {
      const row = rows[start];
      const end = starts[report + 1] ?? rows.length;
      const several = end - start > 1 ? combined(place, rows.slice(start, end)) : undefined;
      if (!several) ledger.record(row, 'used');
      reports.firstDay[report] = periods ? valueAt(periods, row)!.firstDay : 0;
      reports.lastDay[report] = dayOfRow(row);
      numbers.forEach(
        (column, number) => (reports.values[number][report] = several?.[number] ?? valueAt(column, row)!),
      );
    });
    return reports;
  });
}
