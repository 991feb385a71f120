import type { Column, Table } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { holdsPeriods, mostly } from './roles.ts';
import { placeWord, says } from './vocabulary.ts';

/** A label that is written once, on the first row of its group, as in a pivot table or in merged cells saved as CSV. */
function labelsGroups({ codes }: Column): boolean {
  let [labels, adjoining] = [0, 0];
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === 0) continue;
    if (codes[row] === codes[row - 1]) return false;
    labels++;
    if (codes[row - 1] > 0) adjoining++;
  }
  return codes[0] > 0 && labels > 1 && labels <= 0.6 * codes.length && 3 * adjoining <= labels;
}

const isKey = (column: Column) =>
  says.year(column.header) ||
  says.week(column.header) ||
  says.month(column.header) ||
  holdsPeriods(column) ||
  ((placeWord(column) || says.variable(column.header)) && !mostly(column, isNumber));

/** The table with such labels in each of their rows, and their headers. They come first: a sparse column further on is no label. */
export function filledDown(table: Table): { table: Table; headers: string[] } {
  const leading = table.columns.filter((column) => isKey(column) || !says.counter(column.header));
  const labels = leading.slice(
    0,
    Math.max(
      0,
      leading.findIndex((column) => !labelsGroups(column) || !isKey(column)),
    ),
  );
  const columns = table.columns.map((column) => {
    let above = 0;
    return labels.includes(column)
      ? { ...column, codes: column.codes.map((code) => (above = code || above)) }
      : column;
  });
  return { table: { ...table, columns }, headers: labels.map(({ header }) => header) };
}
