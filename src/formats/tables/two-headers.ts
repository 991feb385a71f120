import { isNumber } from '../values/numbers.ts';
import { isPeriod } from '../values/periods.ts';
import { isMissing } from '../values/text.ts';
import { isFigure, isTagRow } from './header.ts';
import type { Cell } from './table.ts';

export interface HeadRow {
  row: Cell[];
  rowNumber: number;
  /** The columns whose cell is merged with the one on its left. */
  spanned?: Set<number>;
}

const isFilled = (cell: Cell | undefined) => cell !== undefined && cell !== '';
const isYear = (cell: Cell) => /^(19|20)\d\d$/.test(String(cell));
const isAgeBand = (cell: Cell) => /^\d\d? ?(\+|[-–] ?\d\d?)$/.test(String(cell));
const isWord = (cell: Cell) => (!isFigure(cell) || isAgeBand(cell)) && !isMissing(cell);
const isDate = (cell: Cell) => isYear(cell) || (!isNumber(cell) && isPeriod(cell));
/** Anything longer is a document's text. */
const isHeading = (cell: Cell) => String(cell).length <= 120 && (isWord(cell) || isDate(cell));
const repeats = (row: Cell[], cell: Cell) => isFilled(cell) && row.indexOf(cell) !== row.lastIndexOf(cell);

/** Parts of a date keep their own header under a heading such as "Period". */
const DATE_PART = /^(year|month|week|day|ann[ée]e|mois|semaine|jour|a[ñn]o|m[eê]s|semana|d[ií]a)$/i;

function holdsFigures(data: HeadRow[], column: number): boolean {
  const cells = data.map(({ row }) => row[column] ?? '').filter((cell) => !isMissing(cell));
  return 2 * cells.filter(isNumber).length >= Math.max(1, cells.length);
}

/** A title fits above any header, so two rows are joined only if one of them is incomplete without the other. */
function belongTogether(upper: HeadRow, lower: HeadRow, data: HeadRow[]): boolean {
  const [above, below] = [upper.row, lower.row];
  if (lower.rowNumber !== upper.rowNumber + 1 || isTagRow(above) || isTagRow(below)) return false;
  if (!below.every((cell) => cell === '' || isHeading(cell))) return false;
  const groups = above.filter(isFilled);
  if (isFilled(above[0]) && (below[0] === '' || below[0] === above[0])) {
    const subheads = (cell: Cell, column: number) =>
      isFilled(cell) &&
      cell !== above[column] &&
      holdsFigures(data, column) &&
      (!isFilled(above[column]) || !below.some(isDate) || isYear(above[column]));
    // Over columns of words or marks, a heading shows itself by spanning several.
    const sharesHeading = (cell: Cell, column: number) =>
      isFilled(cell) && isFilled(below[column - 1]) && !isFilled(above[column]);
    return groups.length > 1 && (below.some(subheads) || (below.some(sharesHeading) && !below.some(isDate)));
  }
  if (isFilled(above[0])) return false;
  const overParts = groups.every(isYear) && !below.some((cell) => /\d{4}/.test(String(cell)));
  return overParts || Boolean(upper.spanned?.size) || below.some((cell) => repeats(below, cell));
}

function joined({ row: above, spanned }: HeadRow, { row: below }: HeadRow, data: HeadRow[]): Cell[] {
  let group: Cell = '';
  return Array.from({ length: Math.max(above.length, below.length) }, (_, column) => {
    const own = below[column] ?? '';
    // Saved as CSV, a merged heading is followed by empty cells.
    const continues = spanned ? spanned.has(column) : isFilled(own);
    if (isFilled(above[column]) || !continues) group = above[column] ?? '';
    if (own === '' || own === group) return group;
    const needsGroup =
      repeats(below, own) ||
      isYear(group) ||
      (holdsFigures(data, column) && !isDate(own) && !DATE_PART.test(String(own)));
    return needsGroup ? `${group} ${own}`.trim() : own;
  });
}

/** The header at `index`, joined with the rows above and below that are part of it, and the rows under it. */
function joinHead(head: HeadRow[], index: number): { headers: Cell[]; rest: HeadRow[] } {
  const joinsNext = (at: number) =>
    at >= 0 && at + 1 < head.length && belongTogether(head[at], head[at + 1], head.slice(at + 2));
  let top = [index, index - 1].find(joinsNext) ?? index;
  let bottom = joinsNext(top) ? top + 1 : top;
  // A third row must be neither the first row of data nor a title.
  const lacksOwnKey = ({ row }: HeadRow) => !isFilled(row[0]) || row[0] === head[top].row[0];
  const isTitle = ({ row }: HeadRow) => row.filter(isFilled).length === 1 && !row.some(isYear);
  if (bottom > top && joinsNext(bottom) && lacksOwnKey(head[bottom + 1])) bottom++;
  else if (bottom > top && joinsNext(top - 1) && !isTitle(head[top - 1])) top--;
  const rest = head.slice(bottom + 1);
  const { row } = head
    .slice(top, bottom + 1)
    .reduceRight((lower, upper) => ({ ...upper, row: joined(upper, lower, rest) }));
  return { headers: row, rest };
}

/** The header at `index`, its HXL hashtags, and the rows of data under them. */
export function splitHead(
  head: HeadRow[],
  index: number,
): { headers: Cell[]; tags: Cell[]; rest: HeadRow[] } {
  const { headers, rest } = joinHead(head, index);
  const tags = isTagRow(headers) ? headers : rest[0] && isTagRow(rest[0].row) ? rest.shift()!.row : [];
  return { headers, tags, rest };
}
