import { namesText, sampleColumns } from './columns.ts';
import { textOf, type RowBlock } from './rows.ts';

/** Words in a row, on average, that make a column one of documents: with a header that says so, and without. */
const [WORDS_IF_NAMED, WORDS] = [5, 20];

/** Whether a file's first rows look like articles or reports, and not like figures. */
export function holdsDocuments(block: RowBlock): boolean {
  if (block.format === 'text') {
    const start = textOf(block.rows[0].cells.at(-1)).slice(0, 2_000);
    return start.replace(/[^\d\t;,|]/g, '').length < start.length / 8;
  }
  return sampleColumns(block).some(
    ({ header, words }) => !header.includes('[') && words >= (namesText(header) ? WORDS_IF_NAMED : WORDS),
  );
}
