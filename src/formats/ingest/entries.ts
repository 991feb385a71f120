import { formatDay } from '../../domain/day.ts';
import { PREVIEW_ROWS, type ImportChoices, type ImportInspection } from '../../domain/ingest.ts';
import { isTotalName } from '../../domain/names.ts';
import type { PlaceLabel } from '../../domain/place.ts';
import { cellAt, describeRow, describeTable, type Column, type Table } from '../tables/table.ts';
import type { Period } from '../values/periods.ts';
import { plainText } from '../values/text.ts';
import { readNumbers, readPeriods, valueAt, type ParsedColumn } from './columns.ts';
import { readLabels } from './labels.ts';
import { UNNAMED_PLACE, type Layout } from './layout.ts';
import { columnQuestion, Unsettled } from './questions.ts';
import { countsPeople } from './signals.ts';

/** A long table with its cells read. */
export interface Entries {
  table: Table;
  /** Absent if the table has no dates. */
  periods?: ParsedColumn<Period>;
  /** One for each signal, then the population if there is one. */
  numbers: (ParsedColumn<number> & { name: string })[];
  /** The columns over which rows add up. */
  groups: Column[];
  /** Those over which they could, if the user said so. */
  splits: Column[];
  /** What each row's number is, if variables are in rows. */
  variable?: Column;
  /** When each row's figures were published, if the table keeps their history. */
  issued?: ParsedColumn<Period>;
  labels: PlaceLabel[];
  /** For each label, its rows that can be read. */
  rowsByLabel: number[][];
  /** Rows that hold something and cannot be read, with their label, or -1. */
  faults: { row: number; label: number }[];
  /** Footnotes, repeated headers and rows of totals over time. */
  notes: number[];
}

export const FOOTNOTE = /^(\*|#|(sources?|notes?|nb|fuente|fonte|nota)\s*:)/i;

const MISTYPED = /^\W?\d+ ?\D{0,8}$/;

/** Census tables give people in thousands or millions, and say so in the header. */
const MULTIPLES: [RegExp, number][] = [
  [/thousands|milliers|\ben miles\b|milhares|بالالف|[('’]000s?\b|\b(x ?|in )1[, ]?000s?\b/, 1e3],
  [/millions|millones|milhoes/, 1e6],
];

/** The unit of a census table is often in its title alone. */
function refuseFractionsOfPeople(table: Table, { header, values }: ParsedColumn<number>): void {
  const known = values.filter((people): people is number => people! > 0);
  const odd = known.filter((people) => people < 1000 && !Number.isInteger(people));
  if (2 * odd.length <= known.length) return;
  const message = `${describeTable(table)}, column "${header}": ${odd[0]} is no number of people. If these are thousands or millions, write that in the header, as in "Population (thousands)". Otherwise choose another column, or none.`;
  throw new Unsettled(columnQuestion(message, 'population'));
}

export function readEntries(
  table: Table,
  { roles, signals, splits = [], categories = [] }: Layout,
  choices: ImportChoices,
): Entries {
  const { decimal } = choices;
  const periods = readPeriods(table, roles, choices);
  const { variable } = roles;
  const issued = readPeriods(table, { date: roles.issued }, choices);
  const numbers = signals.map((signal) => ({
    ...readNumbers(table, signal.column, { countsPeople: countsPeople(signal), decimal }),
    name: signal.name,
  }));
  if (roles.population) {
    const header = plainText(roles.population.header);
    const [, multiple = 1] = MULTIPLES.find(([word]) => word.test(header)) ?? [];
    const read = readNumbers(table, roles.population, { countsPeople: multiple === 1, decimal });
    if (multiple === 1) refuseFractionsOfPeople(table, read);
    // Zero people is how many files say that the figure is not known.
    const values = read.values.map((people) =>
      people === undefined || people < 0 ? undefined : people * multiple || NaN,
    );
    numbers.push({ ...read, values, name: 'population' });
  }
  const rowCount = table.rowNumbers.length;
  const { labels, codes } = readLabels(roles, rowCount, choices.location ?? UNNAMED_PLACE);
  const isNote = labels.map(({ name }) => FOOTNOTE.test(name));
  const hasOwnPlaces = labels.some(({ name }) => name !== '' && !isTotalName(name));
  const isSum = periods?.cells.map((cell, code) => !periods.values[code] && isTotalName(String(cell)));
  const width = rowCount / table.columns[0].codes.length;
  // "Total" may stand in any column before the place's, which is then empty.
  const beforePlace = table.columns.slice(
    0,
    1 + table.columns.findIndex(({ header }) => header === roles.location?.header),
  );
  const isUnplacedSum = (row: number) =>
    beforePlace.some((column) => isTotalName(String(cellAt(column, Math.floor(row / width)))));
  /** As "12 cases" or "<5" is, unlike the words of a footnote. */
  const hasMistypedValue = (row: number) =>
    numbers.some(
      (column) => valueAt(column, row) === undefined && MISTYPED.test(String(cellAt(column, row))),
    );
  const rowsByLabel = labels.map((): number[] => []);
  const entries: Entries = {
    table,
    periods,
    numbers,
    groups: roles.group ? [roles.group, ...splits] : [],
    splits: roles.group ? categories : [...splits, ...categories],
    variable,
    issued,
    labels,
    rowsByLabel,
    faults: [],
    notes: [],
  };
  for (let row = 0; row < rowCount; row++) {
    const label = labels[codes[row]];
    const period = periods && valueAt(periods, row);
    let [known, unreadable] = [0, 0];
    for (const column of numbers) {
      const value = valueAt(column, row);
      if (value === undefined) unreadable++;
      else if (!Number.isNaN(value)) known++;
    }
    const keyed =
      label.name !== '' &&
      (period || !periods) &&
      variable?.codes[row] !== 0 &&
      (!issued || valueAt(issued, row));
    const repeatsHeader = unreadable > 0 && numbers.some((column) => cellAt(column, row) === column.header);
    if (
      // A star may also mark a place that has a footnote.
      (isNote[codes[row]] && !(keyed && known > 0 && label.name.startsWith('*'))) ||
      (label.name === '' && isUnplacedSum(row)) ||
      (!keyed && hasOwnPlaces && isTotalName(label.name)) ||
      repeatsHeader ||
      (periods && isSum![periods.codes[row]]) ||
      (!keyed && known === 0 && !hasMistypedValue(row))
    ) {
      entries.notes.push(row);
    } else if (!keyed || unreadable > 0 || table.overlong.has(row)) {
      entries.faults.push({ row, label: codes[row] });
    } else {
      rowsByLabel[codes[row]].push(row);
      if (known > 0) label.days.push(period?.lastDay ?? 0);
    }
    label.rows++;
  }
  return entries;
}

/** Why a row cannot be read, quoting the cell. */
export function describeFault({ table, periods, numbers, variable, issued }: Entries, row: number): string {
  const where = describeRow(table, row);
  if (table.overlong.has(row))
    return `${where} has more cells than the header, perhaps from a comma in a name or number.`;
  const quote = (column: Column) =>
    `${where}, column "${column.header}": "${String(cellAt(column, row)).slice(0, 60)}"`;
  if (periods && !valueAt(periods, row)) {
    const cell = String(cellAt(periods, row));
    if (cell === '') return `${where} has a value but no date.`;
    return /(week |w)53$/i.test(cell)
      ? `${quote(periods)} does not exist: that year has 52 weeks in this system. Check the year, and whether the weeks are ISO or MMWR.`
      : `${quote(periods)} is not a date in the calendar.`;
  }
  if (issued && !valueAt(issued, row)) return `${quote(issued)} is not a date in the calendar.`;
  if (variable?.codes[row] === 0) return `${where} has a value but nothing under "${variable.header}".`;
  const column = numbers.find((column) => valueAt(column, row) === undefined);
  if (!column) return `${where} has a value but no place.`;
  return `${quote(column)} cannot be read as a number${column.name === 'population' ? ' of people' : ''}.`;
}

export function previewOf({ periods, numbers, labels, rowsByLabel }: Entries): ImportInspection['preview'] {
  const first = rowsByLabel
    .flatMap((rows, label) => rows.slice(0, PREVIEW_ROWS).map((row) => ({ row, label })))
    .sort((one, other) => one.row - other.row)
    .slice(0, PREVIEW_ROWS);
  const describe = ({ firstDay, lastDay }: Period) =>
    [...new Set([firstDay, lastDay])].map(formatDay).join(' to ');
  return {
    headers: ['location', ...(periods ? ['date'] : []), ...numbers.map(({ name }) => name)],
    rows: first.map(({ row, label }) => [
      labels[label].name,
      ...(periods ? [describe(valueAt(periods, row)!)] : []),
      ...numbers.map((column) => String(valueAt(column, row)).replace('NaN', '')),
    ]),
  };
}
