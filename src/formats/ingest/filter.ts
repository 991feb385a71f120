import type { ImportChoices, ImportInspection } from '../../domain/ingest.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, listed } from '../../domain/words.ts';
import { describeTable, type Cell, type Column, type Table } from '../tables/table.ts';
import { plainText } from '../values/text.ts';
import { ColumnChoice } from './roles.ts';

const MOST_VALUES = 60;

/** The columns with few enough values to choose among. */
export function filtersOf(columns: Column[]): ImportInspection['filters'] {
  return columns
    .filter(({ cells }) => cells.length > 1 && cells.length <= MOST_VALUES + 1)
    .map(({ header, cells, codes }) => {
      const counts = new Int32Array(cells.length);
      for (const code of codes) counts[code]++;
      const values = [...Map.groupBy(cells.keys(), (code) => plainText(cells[code])).values()]
        .map((alike) => ({
          value: String(cells[alike[0]]),
          rows: alike.reduce((rows, code) => rows + counts[code], 0),
        }))
        .filter(({ rows }) => rows > 0);
      return { header, values: values.sort((one, other) => other.rows - one.rows) };
    });
}

export interface Selection {
  /** The columns that are filtered. */
  columns: Column[];
  /** 1 for each row that passes. */
  kept: Uint8Array;
  notices: string[];
}

/** The rows that have one of the wanted values in every filtered column, whatever their case, spacing and accents. */
export function selectRows(table: Table, filter: ImportChoices['filter'] = {}): Selection {
  const selection: Selection = {
    columns: [],
    kept: new Uint8Array(table.rowNumbers.length).fill(1),
    notices: [],
  };
  const { columns, kept, notices } = selection;
  for (const [header, values] of Object.entries(filter)) {
    const column = new ColumnChoice(table, { 'the filter': header }).given('the filter')!;
    // A value may itself hold the comma that separates values on the command line.
    const whole = plainText(values.join(','));
    const keys = column.cells.map(plainText);
    const wanted = keys.includes(whole) ? [whole] : values.map(plainText);
    const absent = wanted.filter((key) => !keys.includes(key));
    if (absent.length > 0) {
      const quoted = (cells: Cell[]) =>
        listed(
          cells.map((cell) => `"${cell}"`),
          12,
        );
      const message = `${describeTable(table)}, column "${column.header}" has no ${quoted(absent)}. Its values are ${quoted(column.cells.slice(1))}.`;
      if (absent.length === wanted.length) throw new Refusal(`${message} Change the filter.`);
      notices.push(message);
    }
    const passes = keys.map((key) => wanted.includes(key));
    column.codes.forEach((code, row) => (kept[row] &= Number(passes[code])));
    columns.push(column);
  }
  if (columns.length > 0 && !kept.includes(1))
    throw new Refusal(`No row of ${describeTable(table)} passes the filter. Change it.`);
  const excluded = columns.length && kept.length - kept.reduce((count, one) => count + one, 0);
  if (excluded > 0) notices.push(`${counted(excluded, 'row')} left out by the filter.`);
  return selection;
}

/** The column without the cells that `codes` does not use. */
export function recoded(column: Column, codes: Int32Array): Column {
  const cells: Cell[] = [''];
  const renumbered = new Int32Array(column.cells.length);
  return {
    ...column,
    cells,
    codes: codes.map((code) => code && (renumbered[code] ||= cells.push(column.cells[code]) - 1)),
  };
}

/** The table as if it had only the selected rows, which keep their numbers. */
export function narrowed(table: Table, { columns, kept }: Selection): Table {
  if (columns.length === 0) return table;
  const rows = Int32Array.from(kept.keys()).filter((row) => kept[row]);
  const overlong = new Set<number>();
  rows.forEach((row, index) => table.overlong.has(row) && overlong.add(index));
  return {
    ...table,
    columns: table.columns.map((column) =>
      recoded(
        column,
        rows.map((row) => column.codes[row]),
      ),
    ),
    rowNumbers: rows.map((row) => table.rowNumbers[row]),
    overlong,
    sources: table.sources.map((source) => {
      const start = rows.findIndex((row) => row >= source.start);
      return { ...source, start: start < 0 ? rows.length : start };
    }),
  };
}
