import { isTotalName } from '../../domain/names.ts';
import type { Column, Table } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { holdsPeriods, mostly } from './roles.ts';
import { placeWord, says } from './vocabulary.ts';

/** A label that is written once, on the first row of its group, as in a pivot table or in merged cells saved as CSV. */
function labelsGroups({ header, cells, codes }: Column): boolean {
  const isTotal = cells.map((cell) => isTotalName(String(cell)));
  let [rows, labels, adjoining, above] = [0, 0, 0, 0];
  for (const code of codes) {
    if (isTotal[code]) continue;
    if (rows++ === 0 ? code === 0 : code > 0 && code === above) return false;
    if (code > 0) labels++;
    if (code > 0 && above > 0) adjoining++;
    above = code;
  }
  return labels >= (says.year(header) ? 1 : 2) && labels <= 0.6 * rows && 3 * adjoining <= labels;
}

const isPartOfDate = ({ header }: Column) =>
  says.year(header) || says.month(header) || (says.week(header) && says.counter(header));

const isKey = (column: Column) =>
  isPartOfDate(column) ||
  says.week(column.header) ||
  holdsPeriods(column) ||
  ((placeWord(column) || says.variable(column.header)) && !mostly(column, isNumber));

/** Labels come first, unless they are the year, month or week that dates the table: a sparse column further on is none. */
function labelColumns({ columns }: Table): Column[] {
  const leading = columns.filter((column) => isKey(column) || !says.counter(column.header));
  const firstOther = leading.findIndex((column) => !isKey(column) || !labelsGroups(column));
  const first = leading.slice(0, Math.max(0, firstOther));
  const parts = columns.filter((column) => isPartOfDate(column) && labelsGroups(column));
  return parts.length === 0 || columns.some(holdsPeriods) ? first : [...new Set([...first, ...parts])];
}

/** The table with such labels in each of their rows, and their headers. */
export function filledDown(table: Table): { table: Table; headers: string[] } {
  const labels = labelColumns(table);
  const columns = table.columns.map((column) => {
    let above = 0;
    return labels.includes(column)
      ? { ...column, codes: column.codes.map((code) => (above = code || above)) }
      : column;
  });
  return { table: { ...table, columns }, headers: labels.map(({ header }) => header) };
}
