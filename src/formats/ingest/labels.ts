import type { PlaceLabel } from '../../domain/place.ts';
import { cellAt, combinations, type Column } from '../tables/table.ts';
import { isMissing } from '../values/text.ts';
import type { PlaceRoles } from './roles.ts';

/** A joiner stays after a letter of a script that it shapes, such as Persian. */
const INVISIBLE =
  /(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}|(?<![^\p{Script=Latin}\p{Script=Common}])[\u200c\u200d]+/gu;

/** A name on one line. Workbooks write a carriage return as _x000D_. */
function textAt(column: Column | undefined, row: number): string {
  const text = column ? String(cellAt(column, row)) : '';
  return text
    .normalize()
    .replace(INVISIBLE, '')
    .replace(/^'|^="|(?<=^=".*)"$/g, '')
    .replace(/(?:[\s\p{Cc}]|_x00[01][\dA-F]_)+/gu, ' ')
    .trim();
}

/** A spreadsheet's error, a ditto mark or a dash. */
const NO_NAME = /^(#(N\/A|ERROR!|REF!)|idem|ditto|-do-|["'“”»〃,.?_–—-]+)$/i;

/** NA is Namibia, and ND North Dakota; #N/A is nothing. */
const orNull = (text: string) => (isMissing(text) && !/^[A-Z]{2}$/.test(text) ? null : text);

/** The distinct ways in which a table names places: row r has labels[codes[r]]. Their rows and days are left to fill. */
export function readLabels(
  { location, code, parent }: PlaceRoles,
  rowCount: number,
  onlyPlace: string,
): { labels: PlaceLabel[]; codes: Int32Array } {
  const columns = [location, code, parent].filter((column) => column !== undefined);
  const { codes, firstRows } = combinations(columns, rowCount);
  const labels = firstRows.map((row): PlaceLabel => {
    const name = location ? textAt(location, row).replace(NO_NAME, '') : onlyPlace;
    const ownCode = orNull(textAt(code, row));
    return {
      name: name || (ownCode ?? ''),
      code: ownCode,
      parent: orNull(textAt(parent, row)),
      rows: 0,
      days: [],
    };
  });
  return { labels, codes };
}
