import type { Cell, Column, Table } from '../tables/table.ts';
import type { Layout } from './layout.ts';

function stacked(columns: Column[], header: string): Column {
  const codeOf = new Map<Cell, number>([['', 0]]);
  const codes = new Int32Array(columns.length * columns[0].codes.length);
  columns.forEach((column, position) => {
    const recoded = column.cells.map((cell) => codeOf.get(cell) ?? codeOf.set(cell, codeOf.size).size - 1);
    column.codes.forEach((code, row) => (codes[row * columns.length + position] = recoded[code]));
  });
  return { header, tag: '', cells: [...codeOf.keys()], codes };
}

/** A wide table as a long one, in which each row of the file becomes one row for each of its dates or places. */
export function lengthen(table: Table, layout: Layout): { table: Table; layout: Layout } {
  if (!layout.across) return { table, layout };
  const { role, columns, keys, variables } = layout.across;
  const width = columns.length;
  const entries = new Int32Array(table.rowNumbers.length * width);
  const repeated = (values: Int32Array) => entries.map((_, entry) => values[Math.floor(entry / width)]);
  const longer = (column: Column) => ({ ...column, codes: repeated(column.codes) });
  const header = `${columns[0].header}" to "${columns[width - 1].header}`;
  const ofHeaders = (cells: string[]): Column => ({
    header,
    tag: '',
    cells: ['', ...cells],
    codes: entries.map((_, entry) => 1 + (entry % width)),
  });
  const roles: Layout['roles'] = {
    ...Object.fromEntries(
      Object.entries(layout.roles).map(([name, column]) => [name, column && longer(column)]),
    ),
    [role]: ofHeaders(keys),
    ...(variables && { variable: ofHeaders(variables) }),
  };
  const signal = { ...layout.signals[0], column: stacked(columns, header), isStacked: true };
  return {
    layout: {
      roles,
      signals: [signal],
      splits: layout.splits?.map(longer),
      categories: layout.categories?.map(longer),
    },
    table: {
      ...table,
      rowNumbers: repeated(table.rowNumbers),
      overlong: new Set(
        [...table.overlong].flatMap((row) => columns.map((_, position) => row * width + position)),
      ),
      sources: table.sources.map((source) => ({ ...source, start: source.start * width })),
    },
  };
}
