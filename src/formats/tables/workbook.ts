import { read, SSF, type CellObject, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { dayOf, formatDay } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import type { TableBuilder } from './builder.ts';
import { headerKey, type Cell } from './table.ts';

function cellOf(cell: CellObject | undefined, date1904: boolean): Cell {
  if (cell?.t === 'e') return cell.v === 0x2a ? '#N/A' : '#ERROR!';
  if (cell?.v === undefined) return '';
  if (typeof cell.v !== 'number') return String(cell.v);
  const format = String(cell.z ?? 'General');
  if (format === 'General') return cell.v;
  // A format of zeros is how a spreadsheet shows a code such as 01.
  if (/^00+$/.test(format) && Number.isInteger(cell.v)) return SSF.format(format, cell.v);
  const date = SSF.is_date(format) && SSF.parse_date_code(cell.v, { date1904 });
  return date ? formatDay(dayOf(date.y, date.m, date.d)) : cell.v;
}

/** A label merged over several rows belongs to each of them. A merged number is counted once. */
function fillMergedLabels(sheet: WorkSheet, date1904: boolean): void {
  const rows = sheet['!data'] ?? [];
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const cell = rows[start.r]?.[start.c];
    if (typeof cellOf(cell, date1904) === 'number') continue;
    for (let row = start.r + 1; row <= Math.min(end.r, rows.length - 1); row++) {
      if (rows[row]) rows[row][start.c] = cell;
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

interface SheetReceiver extends Pick<TableBuilder, 'startFile' | 'endFile'> {
  /** `isMerged` tells whether a cell is merged with the one above it. */
  addRow(row: Cell[], rowNumber: number, isMerged: (column: number) => boolean): void;
}

/** Reads one sheet of an Excel or OpenDocument workbook, and returns the names of all its sheets. */
export function readWorkbook(
  bytes: Uint8Array,
  { fileName, sheet: wanted }: { fileName: string; sheet?: string },
  builder: SheetReceiver,
): string[] {
  let workbook: WorkBook;
  try {
    workbook = read(bytes, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      cellFormula: false,
      UTC: true,
    });
  } catch {
    throw new Refusal(
      `${fileName} cannot be read as a workbook: it is damaged, has a password, or is another kind of file. Open it in a spreadsheet and save it again as .xlsx or CSV.`,
    );
  }
  const name = chooseSheet(workbook, fileName, wanted);
  const sheet = workbook.Sheets[name];
  const date1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  fillMergedLabels(sheet, date1904);
  const rows = sheet['!data'] ?? [];
  const width = rows.reduce(
    (most, row) => Math.max(most, 1 + (row ?? []).findLastIndex((cell) => cell?.v !== undefined)),
    0,
  );
  builder.startFile(fileName, name);
  let above: CellObject[] = [];
  rows.forEach((row, index) => {
    builder.addRow(
      Array.from({ length: width }, (_, column) => cellOf(row?.[column], date1904)),
      index + 1,
      (column) => row?.[column] !== undefined && row[column] === above[column],
    );
    above = row;
  });
  builder.endFile();
  return workbook.SheetNames;
}
