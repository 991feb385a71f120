import type { Features } from '../trees/index.ts';

export function tableOfColumns(columns: ArrayLike<number>[]): Features {
  const rows = columns[0].length;
  const values = new Float32Array(rows * columns.length);
  columns.forEach((column, index) => values.set(column, index * rows));
  return { values, rows, columns: columns.length };
}

export function columnOf({ values, rows }: Features, column: number): Float32Array {
  return values.subarray(column * rows, (column + 1) * rows);
}

export function atRows(column: ArrayLike<number>, rows: readonly number[]): Float32Array {
  const picked = new Float32Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = column[rows[at]];
  return picked;
}

/** The numbers from 0 up to, but without, `count`. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
