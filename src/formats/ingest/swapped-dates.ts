import type { Cell } from '../tables/table.ts';
import { parsePeriod, type DateStyle } from '../values/periods.ts';
import { Unsettled } from './questions.ts';

type Order = DateStyle['dates'];

/** How a workbook's dates are read, and how dates are typed. */
const STORED = /^(\d{4})-(\d\d)-(\d\d)$/;
const TYPED = /^\d\d?[-/.]\d\d?[-/.]\d{2,4}$/;

const swapped = (cell: Cell) => (STORED.test(String(cell)) ? String(cell).replace(STORED, '$1-$3-$2') : cell);

const daysOf = (cells: Cell[], dates: Order) =>
  cells.flatMap((cell) => parsePeriod(cell, { dates, weeks: 'iso' })?.lastDay ?? []);

const spanOf = (days: number[]) =>
  days.reduce((one, other) => Math.max(one, other)) - days.reduce((one, other) => Math.min(one, other));

/**
 * A spreadsheet that expects the month first stores 8/3/2021 as 3 August, and leaves 13/3/2021 as text. That shows when
 * every stored date has a day up to 12, no text has, and swapping the stored ones back spreads the dates no wider.
 * Returns the order in which such a column was typed.
 */
function orderBeforeSwap(cells: Cell[]): Order | undefined {
  const typed = cells.filter((cell) => TYPED.test(String(cell)));
  const stored = typed.length > 1 ? cells.filter((cell) => swapped(cell) !== cell) : [];
  const restored = daysOf(stored.map(swapped), 'dmy');
  if (stored.length < 3 || restored.length < stored.length) return undefined;
  const orders = (['dmy', 'mdy'] as const).filter((order) => daysOf(typed, order).length > 0);
  if (orders.length !== 1) return undefined;
  const sure = daysOf(typed, orders[0]);
  return spanOf(sure.concat(restored)) <= spanOf(sure.concat(daysOf(stored, 'dmy'))) ? orders[0] : undefined;
}

/** Read with the year last, 21-03-07 to 21-03-28 would be 21 March in years that lie decades apart. */
function askIfYearFirst(cells: Cell[], where: string): void {
  const short = cells.filter((cell) => /^[12]\d[-/.]\d\d[-/.]\d\d$/.test(String(cell)));
  if (short.length < 3 || 2 * short.length < cells.length) return;
  const [yearFirst, yearLast] = [short.map((cell) => `20${cell}`), short].map((dates) =>
    daysOf(dates, 'dmy'),
  );
  if (yearFirst.length < short.length || yearLast.length === 0 || spanOf(yearLast) < 8 * spanOf(yearFirst))
    return;
  throw new Unsettled({
    step: 'columns',
    message: `${where}: ${short[0]} seems to have the year first. If so, write the years in full, as in 20${short[0]}.`,
    option: '--dates dmy if the year is last',
    answers: [{ label: 'The day is first, and the year last', choices: { dates: 'dmy' } }],
  });
}

/** The cells with any dates that a spreadsheet has swapped put back, once the user has confirmed their order. */
export function asTyped(cells: Cell[], where: string, chosen?: Order): Cell[] {
  if (!chosen) askIfYearFirst(cells, where);
  const order = orderBeforeSwap(cells);
  if (!order) return cells;
  if (chosen === order) return cells.map(swapped);
  const example = cells.find((cell) => swapped(cell) !== cell)!;
  const first = order === 'dmy' ? 'day' : 'month';
  throw new Unsettled({
    step: 'columns',
    message: `${where}: a spreadsheet seems to have swapped day and month wherever it could, so that ${example} stands for ${swapped(example)}. Confirm that all the dates were typed ${first} first, or write them all in one way.`,
    option: `--dates ${order}`,
    answers: [{ label: `They were all typed ${first} first`, choices: { dates: order } }],
  });
}
