import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';
import { asDataValueSet } from './dhis2.ts';
import { distinctHeaders, HEAD_ROWS, headerIndex } from './header.ts';
import {
  describeSource,
  headerKey,
  TABLE_LIMITS,
  type Cell,
  type Column,
  type Table,
  type TableSource,
} from './table.ts';
import { splitHead, type HeadRow } from './two-headers.ts';

interface GrowingColumn extends Column {
  codeOf: Map<Cell, number>;
}

function lengthened(array: Int32Array, length: number): Int32Array {
  const longer = new Int32Array(length);
  longer.set(array);
  return longer;
}

const trimmed = (cell: Cell) => (typeof cell === 'string' ? cell.trim() : cell);

/** Takes the rows of one file after another, and stacks the columns that have the same header. */
export class TableBuilder {
  private columns = new Map<string, GrowingColumn>();
  private rowNumbers: Int32Array = new Int32Array(256);
  private rowCount = 0;
  private distinctCells = 0;
  private overlong = new Set<number>();
  private sources: TableSource[] = [];
  private head: HeadRow[] = [];
  /** The current file's columns, once its header is found. */
  private targets: GrowingColumn[] | null = null;
  private convert?: (row: Cell[]) => Cell[];

  private get source(): TableSource {
    return this.sources.at(-1)!;
  }

  startFile(fileName: string, sheet: string | null): void {
    this.sources.push({ fileName, sheet, start: this.rowCount, headers: [] });
    this.targets = null;
  }

  addRow(row: Cell[], rowNumber: number, merges?: Pick<HeadRow, 'spanned'>): void {
    if (row.every((cell) => trimmed(cell) === '')) return;
    if (this.targets) return this.store(row, rowNumber);
    this.head.push({ row: row.map(trimmed), rowNumber, spanned: merges?.spanned });
    if (this.head.length === HEAD_ROWS) this.readHead();
  }

  endFile(): void {
    if (this.head.length > 0) this.readHead();
    if (this.rowCount === this.source.start) {
      throw new Refusal(
        `${describeSource(this.source)} has no rows of data. It needs a header row with rows below it.`,
      );
    }
  }

  toTable(sheets: string[]): Table {
    const columns = [...this.columns.values()].map(({ header, tag, cells, codes }) => ({
      header,
      tag,
      cells,
      codes: codes.subarray(0, this.rowCount),
    }));
    const { overlong, sources } = this;
    return { columns, rowNumbers: this.rowNumbers.subarray(0, this.rowCount), overlong, sources, sheets };
  }

  private refuseOver(count: number, limit: number, what: string): void {
    if (count <= limit) return;
    throw new Refusal(
      `${describeSource(this.source)} takes the import past the limit of ${counted(limit, what)}. Remove the columns that are not needed, or import it in parts.`,
    );
  }

  private refuseLongCell(cell: Cell, rowNumber: number): void {
    if (typeof cell === 'number' || cell.length <= TABLE_LIMITS.cellLength) return;
    throw new Refusal(
      `${describeSource(this.source)}, row ${rowNumber}: a cell is past the limit of ${counted(TABLE_LIMITS.cellLength, 'character')}. Shorten it, or close its quotation mark.`,
    );
  }

  private readHead(): void {
    const head = this.head.splice(0);
    for (const { row, rowNumber } of head) {
      this.refuseOver(row.length, TABLE_LIMITS.columns, 'column');
      for (const cell of row) this.refuseLongCell(cell, rowNumber);
    }
    const { headers, tags, rest } = splitHead(head, headerIndex(head.map(({ row }) => row)));
    this.setHeaders(headers, tags);
    for (const { row, rowNumber } of rest) this.store(row, rowNumber);
  }

  /** For a format that states its header, so that it need not be found. */
  setHeaders(given: Cell[], tags: Cell[] = []): void {
    const dataValueSet = asDataValueSet(given);
    const headers: Cell[] = dataValueSet?.headers ?? given;
    this.convert = dataValueSet?.convert;
    this.refuseOver(headers.length, TABLE_LIMITS.columns, 'column');
    const targets = distinctHeaders(headers).map((header, index) =>
      this.columnFor(
        header,
        String(tags[index] ?? '')
          .toLowerCase()
          .replace(/\s/g, ''),
      ),
    );
    this.source.headers = targets.map(({ header }) => header);
    this.refuseOver(this.columns.size, TABLE_LIMITS.columns, 'column');
    this.targets = targets;
  }

  private columnFor(header: string, tag: string): GrowingColumn {
    const column = this.columns.get(headerKey(header)) ?? {
      header,
      tag,
      cells: [''],
      codes: new Int32Array(this.rowNumbers.length),
      codeOf: new Map<Cell, number>([['', 0]]),
    };
    this.columns.set(headerKey(header), column);
    return column;
  }

  /** Tables pasted one under the other repeat their header, not always in the same order. */
  private followHeader(row: Cell[], targets: GrowingColumn[]): GrowingColumn[] {
    if (!targets.some(({ header }) => header === row[0])) return targets;
    const named = row.flatMap((cell) => this.columns.get(headerKey(String(cell))) ?? []);
    return named.length === row.length && new Set(named).size === targets.length ? named : targets;
  }

  private store(given: Cell[], rowNumber: number): void {
    const row = this.convert?.(given) ?? given;
    const targets = (this.targets = this.followHeader(row, this.targets!));
    const index = this.rowCount++;
    this.refuseOver(this.rowCount * this.columns.size, TABLE_LIMITS.cells, 'cell');
    this.refuseOver(this.distinctCells, TABLE_LIMITS.distinctCells, 'different value');
    if (index === this.rowNumbers.length) {
      this.rowNumbers = lengthened(this.rowNumbers, 2 * index);
      for (const column of this.columns.values()) column.codes = lengthened(column.codes, 2 * index);
    }
    this.rowNumbers[index] = rowNumber;
    for (let position = 0; position < row.length; position++) {
      const cell = trimmed(row[position]);
      if (cell === '') continue;
      const column = targets[position];
      if (!column) return void this.overlong.add(index);
      let code = column.codeOf.get(cell);
      if (code === undefined) {
        this.refuseLongCell(cell, rowNumber);
        column.codeOf.set(cell, (code = column.cells.push(cell) - 1));
        this.distinctCells++;
      }
      column.codes[index] = code;
    }
  }
}
