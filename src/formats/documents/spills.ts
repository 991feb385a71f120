import type { Cell } from '../tables/table.ts';
import { isMissing } from '../values/text.ts';
import { isLink, type DocumentColumns } from './columns.ts';
import { isDate } from './dates.ts';
import { textOf, type Row, type RowBlock } from './rows.ts';

/**
 * Whether a row without a date is the rest of the article above it. An undated article has its cells where
 * they belong. Spilt text has no title, id or link beside it, or lies in the columns of dates and links.
 */
export function isSpill({ cells }: Row, { headers }: RowBlock, columns: DocumentColumns): boolean {
  const cell = (role: keyof DocumentColumns) => textOf(cells[columns[role] ?? -1]);
  const hasWords = (text: string) => /\p{L}/u.test(text) && !isMissing(text);
  if (isLink(cell('link'))) return false;
  // A separator in a title moves the date and the link of a whole article to the right.
  if (cells.slice(0, headers.length).some((other) => isDate(textOf(other))) && cells.length > headers.length)
    return false;
  const textIsLast = columns.text === headers.length - 1;
  if (textIsLast && cells.length < headers.length)
    return cells
      .map(textOf)
      .some((text) => hasWords(text) && (text.includes(' ') || columns.link !== undefined));
  if (columns.date === undefined) return false;
  if (cells.every((other, index) => index === columns.text || textOf(other) === '')) {
    return (columns.title ?? columns.link) !== undefined;
  }
  const inLinks = hasWords(cell('link')) && cell('link').includes(' ');
  return (
    textIsLast &&
    (inLinks ||
      (columns.date === 0 &&
        cell('text') === '' &&
        hasWords(cell('date')) &&
        (columns.link !== undefined || cell('title') === '')))
  );
}

/** An article whose title, id or link is merged over several rows has a part of its text in each. */
export function isMergedPart({ merged = [] }: Row, { title, id, link }: DocumentColumns): boolean {
  const marks = [title, id, link].filter((column) => column !== undefined);
  return marks.length > 0 && marks.every((column) => merged.includes(column));
}

/** A quotation mark that is never closed takes the next rows into its cell, dates or links and all. */
export function holdsOtherRows(
  { cells }: Row,
  { separator }: RowBlock,
  { date = -1, link = -1 }: DocumentColumns,
): boolean {
  if (separator === undefined) return false;
  const shapeOf = (cell: Cell | undefined) => textOf(cell).replace(/\d+/g, '0');
  return cells.some((cell) => {
    const next = String(cell).split('\n', 2).at(1)?.split(separator) ?? [];
    if (next.length < Math.max(2, cells.length)) return false;
    return (
      separator === '\t' ||
      isLink(textOf(next[link])) ||
      (isDate(textOf(next[date])) && shapeOf(next[date]) === shapeOf(cells[date]))
    );
  });
}

/** Cells that were one text before it was split at its commas or the like. */
export function rejoin(cells: Cell[], { separator = '' }: RowBlock): string {
  return cells
    .map(textOf)
    .filter((text) => text !== '' && !isLink(text))
    .join(`${separator} `);
}
