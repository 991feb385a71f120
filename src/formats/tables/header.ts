import { headerKey, type Cell } from './table.ts';

/** How many rows, empty ones apart, are looked at to find the header. */
export const HEAD_ROWS = 60;

const filledCount = (row: readonly Cell[]) => row.filter((cell) => cell !== '').length;

export const isFigure = (cell: Cell) => typeof cell === 'number' || /^[-+]?\p{Nd}[^\p{L}]*$/u.test(cell);

/** A row of HXL hashtags, such as #date and #adm1+name. */
export function isTagRow(row: readonly Cell[]): boolean {
  return (
    filledCount(row) > 1 &&
    row.every((cell) => cell === '' || /^#[a-z]\w*(\s*\+\s*\w+)*$/i.test(String(cell)))
  );
}

/** The header is the first row about as full as the data, unless a fuller row of words follows it. Titles come before it. */
export function headerIndex(rows: readonly Cell[][]): number {
  const tagRow = rows.findIndex(isTagRow);
  if (tagRow >= 0) return Math.max(0, tagRow - 1);
  const counts = rows.map(filledCount);
  const wide = counts.filter((count) => count > 1).sort((one, other) => one - other);
  const enough = Math.max(2, 0.6 * (wide[wide.length >> 1] ?? 0));
  let header = Math.max(
    0,
    counts.findIndex((count) => count >= enough),
  );
  for (let next = header + 1; next < rows.length - 1 && !rows[next].some(isFigure); next++) {
    if (counts[next] > counts[header]) header = next;
  }
  return header;
}

/** Headers on one line each. An empty or repeated one gains its column's number. */
export function distinctHeaders(cells: readonly Cell[]): string[] {
  const taken = new Set<string>();
  return cells.map((cell, index) => {
    const text = String(cell).replace(/\s+/g, ' ') || `(column ${index + 1})`;
    const header = taken.has(headerKey(text)) ? `${text} (column ${index + 1})` : text;
    taken.add(headerKey(header));
    return header;
  });
}
