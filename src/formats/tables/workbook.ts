import { read, SSF, type CellObject, type Range, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { dayOf, formatDay } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, listed } from '../../domain/words.ts';
import { isNumber } from '../values/numbers.ts';
import { isZip, listZip, refuseLargerUnpacked } from './archive.ts';
import type { TableBuilder } from './builder.ts';
import { headerKey, TABLE_LIMITS, type Cell } from './table.ts';

/** By the codes that Excel stores. A sheet saved as CSV holds the same words. */
const ERRORS: Record<number, string> = {
  0x00: '#NULL!',
  0x07: '#DIV/0!',
  0x0f: '#VALUE!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
  0x2a: '#N/A',
};

function cellOf(cell: CellObject | undefined, date1904: boolean): Cell {
  if (cell?.t === 'e' && (cell.v !== undefined || !cell.f)) return ERRORS[Number(cell.v)] ?? '#ERROR!';
  // A formula that was never calculated must not pass for an empty cell.
  if (cell?.v === undefined || cell.t === 'z' || Number.isNaN(cell.v)) return cell?.f ? `=${cell.f}` : '';
  if (typeof cell.v !== 'number') return String(cell.v);
  const format = String(cell.z ?? 'General');
  if (format === 'General') return cell.v;
  // A format of zeros is how a spreadsheet shows a code such as 01.
  if (/^00+$/.test(format) && Number.isInteger(cell.v)) return SSF.format(format, cell.v);
  const date = SSF.is_date(format) && SSF.parse_date_code(cell.v, { date1904 });
  return date ? formatDay(dayOf(date.y, date.m, date.d)) : cell.v;
}

const isFilled = (cell?: CellObject) => cell?.v !== undefined || cell?.f !== undefined;

/** A label merged over several rows belongs to each of them. A merged number is counted once. */
function fillMergedLabels(sheet: WorkSheet, date1904: boolean): void {
  const rows = sheet['!data'] ?? [];
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const cell = rows[start.r]?.[start.c];
    // A number may be stored as text. With a leading zero it is a code.
    const value = cellOf(cell, date1904);
    if (isNumber(value) && !/^0\d/.test(String(value))) continue;
    for (let row = start.r + 1; row <= Math.min(end.r, rows.length - 1); row++) {
      if (rows[row]?.some(isFilled)) rows[row][start.c] = cell;
    }
  }
}

function chooseSheet(workbook: WorkBook, fileName: string, wanted?: string): string {
  const names = workbook.SheetNames;
  if (wanted !== undefined) {
    const name = names.find((name) => headerKey(name) === headerKey(wanted));
    if (name !== undefined) return name;
    throw new Refusal(`${fileName} has no sheet "${wanted}". Its sheets are ${listed(names, 20)}.`);
  }
  const size = (index: number) =>
    workbook.Workbook?.Sheets?.[index]?.Hidden
      ? 0
      : (workbook.Sheets[names[index]]['!data'] ?? []).reduce(
          (count, row) =>
            count + (row?.some((cell) => cell?.t === 'n' || /^\d/.test(String(cell?.v))) ? 1 : 0),
          0,
        );
  const sizes = names.map((_, index) => size(index));
  // Notes and covers come first in many workbooks, and have far fewer rows of figures than the data.
  return names[sizes.findIndex((rows) => rows >= Math.max(...sizes) / 4)];
}

interface Merges {
  /** Whether a cell is merged with the one above it. */
  isMerged(column: number): boolean;
  /** The columns whose cell is merged with the one on its left. */
  spanned?: Set<number>;
}

interface SheetReceiver extends Pick<TableBuilder, 'startFile' | 'endFile'> {
  addRow(row: Cell[], rowNumber: number, merges: Merges): void;
}

function spannedIn(merges: Range[] = []): Set<number> | undefined {
  const spanned = new Set<number>();
  for (const { s: start, e: end } of merges)
    for (let column = start.c + 1; column <= Math.min(end.c, TABLE_LIMITS.columns); column++)
      spanned.add(column);
  return spanned.size > 0 ? spanned : undefined;
}

/** OpenDocument stores a run of equal cells or rows once, so a small file can hold any number of them. */
function filledCells(content: string): number {
  let [count, rows] = [0, 1];
  for (const [tag, part] of content.matchAll(/<table:table-(row|cell)\b[^<>]*>/g)) {
    const repeats = Number(/-repeated=["'](\d+)/.exec(tag)?.[1] ?? 1);
    if (part === 'row') rows = repeats;
    else if (tag.includes('value-type')) count += rows * repeats;
  }
  return count;
}

/** Checks sizes and checksums first, as the workbook's reader does neither. */
function isIntact(bytes: Buffer, fileName: string): boolean {
  const parts = listZip(bytes);
  if (!parts) return false;
  refuseLargerUnpacked(parts, fileName, TABLE_LIMITS.unpackedWorkbookBytes);
  return parts.every(({ name, unpack }) => {
    const content = unpack();
    if (name !== 'content.xml' || filledCells(String(content)) <= TABLE_LIMITS.workbookCells) return content;
    throw new Refusal(
      `${fileName} is past the limit of ${counted(TABLE_LIMITS.workbookCells, 'cell')} in a workbook. Save the sheet as CSV, which may be much larger.`,
    );
  });
}

function openWorkbook(bytes: Buffer, fileName: string): WorkBook {
  const unreadable = new Refusal(
    `${fileName} cannot be read as a workbook: it is damaged, has a password, or is another kind of file. Open it in a spreadsheet and save it again as .xlsx or CSV.`,
  );
  if (isZip(bytes) && !isIntact(bytes, fileName)) throw unreadable;
  try {
    // Scripts save formulas with no result, which only stubs show. In ods, stubs would fill every repeated empty row.
    const sheetStubs = bytes.includes('xl/workbook');
    return read(bytes, {
      sheetStubs,
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      UTC: true,
    });
  } catch {
    throw unreadable;
  }
}

/** Reads one sheet of an Excel or OpenDocument workbook, and returns the names of all its sheets. */
export function readWorkbook(
  bytes: Buffer,
  { fileName, sheet: wanted }: { fileName: string; sheet?: string },
  builder: SheetReceiver,
): string[] {
  const workbook = openWorkbook(bytes, fileName);
  const name = chooseSheet(workbook, fileName, wanted);
  const sheet = workbook.Sheets[name];
  const date1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  fillMergedLabels(sheet, date1904);
  const rows = sheet['!data'] ?? [];
  const width = rows.reduce((most, row) => Math.max(most, 1 + (row ?? []).findLastIndex(isFilled)), 0);
  builder.startFile(fileName, name);
  const mergesByRow = Map.groupBy(sheet['!merges'] ?? [], ({ s: start }) => start.r);
  let above: CellObject[] = [];
  rows.forEach((row, index) => {
    builder.addRow(
      Array.from({ length: width }, (_, column) => cellOf(row?.[column], date1904)),
      index + 1,
      {
        isMerged: (column) => row?.[column] !== undefined && row[column] === above[column],
        spanned: spannedIn(mergesByRow.get(index)),
      },
    );
    above = row;
  });
  builder.endFile();
  return workbook.SheetNames;
}
