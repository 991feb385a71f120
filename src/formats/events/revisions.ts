import { cellAt, combinations, type Cell, type Column } from '../tables/table.ts';
import { parseNumber } from '../values/numbers.ts';
import { parsePeriod, type DateStyle } from '../values/periods.ts';
import { isMissing } from '../values/text.ts';
import type { EventRoles } from './layout.ts';

/** Unix seconds, or a date with a time of day. */
function secondsOf(cell: Cell, style: DateStyle): number {
  const number = parseNumber(cell, 'point') ?? parseNumber(cell, 'comma');
  if (number !== undefined) return number || 0;
  const [, hours = 0, minutes = 0, seconds = 0] = /(\d\d?):(\d\d)(?::(\d\d))?/.exec(String(cell)) ?? [];
  return 86_400 * (parsePeriod(cell, style)?.lastDay ?? 0) + 3600 * +hours + 60 * +minutes + +seconds;
}

/**
 * Tests whether another row with the same identifier replaces a row: the latest timestamp holds, then the last row.
 * A list with no timestamps may number its events afresh each month, so there the dates must agree too.
 */
export function supersededTest(
  { id, timestamp }: EventRoles,
  dates: Column,
  style: DateStyle,
): (row: number) => boolean {
  if (!id) return () => false;
  const seconds = timestamp?.cells.map((cell) => secondsOf(cell, style));
  const revised = (row: number) => seconds?.[timestamp!.codes[row]] ?? 0;
  const { codes } = timestamp ? id : combinations([id, dates], id.codes.length);
  const latest = new Int32Array(codes.length + 1).fill(-1);
  codes.forEach((code, row) => {
    if (latest[code] < 0 || revised(row) >= revised(latest[code])) latest[code] = row;
  });
  return (row) => latest[codes[row]] !== row && !isMissing(cellAt(id, row));
}
