import type { Cell } from '../tables/table.ts';

export const DOCUMENT_LIMITS = { rowBytes: 16e6 };

/** A block has at least this many rows, unless the file ends: enough to tell what the columns hold. */
export const BLOCK_ROWS = 500;

export interface Row {
  /** Its row or line in the file. */
  number: number;
  /** In the order of the headers. There may be fewer, or more. */
  cells: Cell[];
  /** The columns in which a workbook's cell is merged with the one above. */
  merged?: number[];
  /** Those in which it is merged with the one on its left. */
  spanned?: Set<number>;
  /** Why it cannot be read. */
  fault?: string;
}

/** Some of a file's rows, in order and without the empty ones. */
export interface RowBlock {
  format: 'table' | 'json' | 'text';
  /** In JSON Lines, a later block may have more. */
  headers: string[];
  rows: Row[];
  /** What stood between the cells of a text table. */
  separator?: string;
  sheet?: string;
  sheets?: string[];
}

export const textOf = (cell: Cell | undefined) => String(cell ?? '').trim();
