/** Text, or a number that a spreadsheet stored as a number. An empty cell is ''. */
export type Cell = string | number;

/** Each distinct cell is held, and later parsed, once: row r holds cells[codes[r]]. */
export interface Column {
  header: string;
  /** Its HXL hashtag with attributes, or ''. */
  tag: string;
  /** In order of first appearance, after cells[0], which is ''. */
  cells: Cell[];
  codes: Int32Array;
}

export interface TableSource {
  fileName: string;
  sheet: string | null;
  /** The table's first row from this file. */
  start: number;
  /** The columns that this file has. */
  headers: string[];
}

/** The rows under the header of one or more files, without the empty ones. */
export interface Table {
  columns: Column[];
  /** Each row's number in its file, as a spreadsheet shows it. */
  rowNumbers: Int32Array;
  /** Rows with more cells than the header has. */
  overlong: Set<number>;
  sources: TableSource[];
  /** The sheets of the first workbook. */
  sheets: string[];
}

export interface TableOptions {
  sheet?: string;
  encoding?: string;
}

export const TABLE_LIMITS = {
  textBytes: 1e9,
  workbookBytes: 50e6,
  unpackedWorkbookBytes: 500e6,
  workbookCells: 20e6,
  jsonBytes: 200e6,
  jsonDepth: 32,
  columns: 5_000,
  cells: 200e6,
  distinctCells: 12e6,
  rowLength: 1e6,
  cellLength: 100_000,
};

/** Headers match whatever their case and spacing. */
export function headerKey(header: string): string {
  return header.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
}

/** The header as the file has it, without the number that tells an empty or repeated one apart. */
export function givenHeader({ header }: Pick<Column, 'header'>): string {
  return header.replace(/ ?\(column \d+\)$/, '');
}

export function cellAt(column: Column, row: number): Cell {
  return column.cells[column.codes[row]];
}

/** As in `cases.xlsx, sheet "Weekly"`. */
export function describeSource({ fileName, sheet }: Pick<TableSource, 'fileName' | 'sheet'>): string {
  return sheet === null ? fileName : `${fileName}, sheet "${sheet}"`;
}

export function describeTable({ sources }: Table): string {
  return sources.length === 1
    ? describeSource(sources[0])
    : `${sources.length} files from ${sources[0].fileName}`;
}

/** As in `cases.csv, row 12`. */
export function describeRow(table: Table, row: number): string {
  const source = table.sources.findLast(({ start }) => start <= row)!;
  return `${describeSource(source)}, row ${table.rowNumbers[row]}`;
}

/** The distinct combinations of several columns: row r has combination codes[r], first seen in firstRows[codes[r]]. */
export function combinations(
  columns: readonly Column[],
  rowCount: number,
): { codes: Int32Array; firstRows: number[] } {
  const codes = new Int32Array(rowCount);
  let firstRows = rowCount > 0 ? [0] : [];
  for (const column of columns) {
    const seen = new Map<number, number>();
    firstRows = [];
    for (let row = 0; row < rowCount; row++) {
      const key = codes[row] * column.cells.length + column.codes[row];
      let code = seen.get(key);
      if (code === undefined) seen.set(key, (code = firstRows.push(row) - 1));
      codes[row] = code;
    }
  }
  return { codes, firstRows };
}
