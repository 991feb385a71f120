import { stringify } from 'csv-stringify/sync';
import { formatDay } from '../../domain/day.ts';
import type { SeriesTable } from '../../domain/views.ts';

export type Cell = string | number | null;

/** Without it, Excel reads a CSV file in the machine's own code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

/** Rounded to drop floating-point dust; unknown is empty. */
export function csvNumber(value: number, significantDigits = 12): string {
  if (Number.isInteger(value)) return String(value);
  return Number.isFinite(value) ? String(Number(value.toPrecision(significantDigits))) : '';
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Negative numbers do not. */
export function csvText(rows: Cell[][]): string {
  return stringify(rows, {
    escape_formulas: true,
    cast: { number: (value) => ({ value: csvNumber(value), escape_formulas: false }) },
  });
}

/** The start of a row, up to and with its last comma, so that text shared by many rows is quoted once. */
export function csvPrefix(cells: Cell[]): string {
  return `${csvText([cells]).slice(0, -1)},`;
}

export function seriesCsv({ places, days, values }: SeriesTable): string {
  const dates = Array.from(days, formatDay);
  const blocks = places.map(({ name }, place) => {
    const prefix = csvPrefix([name]);
    return dates
      .map((date, period) => `${prefix}${date},${csvNumber(values[place * days.length + period])}\n`)
      .join('');
  });
  return `location,date,value\n${blocks.join('')}`;
}
