import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { describeTable, headerKey, type Cell, type Column, type Table } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { isPeriod } from '../values/periods.ts';
import { isMissing } from '../values/text.ts';
import { placeWord, says } from './vocabulary.ts';

export const TIME_ROLES = ['date', 'start', 'year', 'month', 'week', 'day'] as const;
export const PLACE_ROLES = ['location', 'code', 'parent'] as const;

export type Roles<Role extends string> = Partial<Record<Role, Column>>;
export type TimeRoles = Roles<(typeof TIME_ROLES)[number]>;
export type PlaceRoles = Roles<(typeof PLACE_ROLES)[number]>;

const SAMPLED_ROWS = 100;

/** Cells from rows spread over the column, and its first distinct ones, so that a sparse column shows too. */
function sampleOf({ cells, codes }: Column): Cell[] {
  const stride = Math.ceil(codes.length / SAMPLED_ROWS);
  const sample = cells.slice(1, 6);
  for (let row = 0; row < codes.length; row += stride) sample.push(cells[codes[row]]);
  return sample.filter((cell) => !isMissing(cell));
}

export function mostly(column: Column, test: (cell: Cell) => boolean): boolean {
  const sample = sampleOf(column);
  return sample.length > 0 && 2 * sample.filter(test).length >= sample.length;
}

export const isMostlyFilled = ({ codes }: Column) =>
  2 * codes.reduce((filled, code) => filled + Math.sign(code), 0) >= codes.length;

/** The columns of a table as they are given roles: first those that the user named, then those detected. */
export class ColumnChoice {
  private named = new Map<string, Column | null>();
  private taken = new Set<Column>();
  readonly table: Table;

  constructor(table: Table, headersByRole: Record<string, string> = {}) {
    this.table = table;
    for (const [role, header] of Object.entries(headersByRole)) {
      const column = table.columns.find((column) => headerKey(column.header) === headerKey(header));
      if (!column && header !== '') {
        const headers = table.columns.map((column) => `"${column.header}"`);
        throw new Refusal(
          `${describeTable(table)} has no column "${header}" for ${role}. Its columns are ${listed(headers, 30)}.`,
        );
      }
      this.named.set(headerKey(role), column ?? null);
      if (column) this.taken.add(column);
    }
  }

  /** The columns with no role yet. */
  get free(): Column[] {
    return this.untaken.filter(({ cells }) => cells.length > 1);
  }

  /** Those, and the ones that are still empty. */
  get untaken(): Column[] {
    return this.table.columns.filter((column) => !this.taken.has(column));
  }

  /** The column that the user gave this role; null if they said that there is none. */
  given(role: string): Column | null | undefined {
    return this.named.get(role);
  }

  /** What the user named besides these roles. */
  givenBesides(roles: readonly string[]): [string, Column | null][] {
    return [...this.named].filter(([role]) => !roles.includes(role));
  }

  take(role: string, detect: (free: Column[]) => Column | undefined): Column | undefined {
    const column = this.named.has(role) ? (this.named.get(role) ?? undefined) : detect(this.free);
    if (column) this.taken.add(column);
    return column;
  }
}

/** 2021-13 and 2021-14 can only be weeks. One such cell may be a mistyped month. */
export const goesPastDecember = ({ cells }: Column) =>
  cells.filter((cell) => /^(19|20)\d\d-?(1[3-9]|[2-4]\d|5[0-3])$/.test(String(cell))).length > 1;

/** Bare numbers count as dates only under a header that says so. */
export function holdsPeriods(column: Column): boolean {
  const named = says.date(column.header) ?? says.week(column.header) ?? column.tag.startsWith('#date');
  if (named && goesPastDecember(column)) return true;
  return mostly(column, (cell) => isPeriod(cell) && (Boolean(named) || !isNumber(cell)));
}

/** A report belongs to its own date or week, and to the day on which it was filled in or sent only if it has neither. */
function datingColumns({ table, free }: ColumnChoice, hasParts = false): Column[] {
  const isForm = table.columns.some(({ header }) => says.ofForm(header));
  const dated = free.filter(holdsPeriods);
  const own = dated.filter(
    ({ header }) => !says.sent(header) && !/^timestamp$/i.test(header) && !(isForm && says.formTime(header)),
  );
  return own.length > 0 || hasParts ? own : dated;
}

/** A date column, with a start column if there is one, or else a year with a week or a month. */
export function detectTimeRoles(choice: ColumnChoice): TimeRoles {
  const inParts = ['year', 'month', 'week'].some((role) => choice.given(role));
  const holdsWeeks = (column: Column) =>
    says.week(column.header) &&
    !/\d/.test(column.header.replace(/\(.*\)/, '')) &&
    mostly(column, (cell) => /^\D*\d[-\d/ ._]{0,6}$/.test(String(cell)));
  const hasParts =
    choice.free.some(({ header }) => says.year(header)) &&
    choice.free.some((column) => holdsWeeks(column) || says.month(column.header));
  const dated = inParts ? [] : datingColumns(choice, hasParts);
  const only = (columns: Column[]) => (columns.length === 1 ? columns[0] : undefined);
  const starting = only(dated.filter(({ header, tag }) => says.start(header) ?? says.start(tag)));
  const ending = only(dated.filter(({ header, tag }) => says.end(header) ?? says.end(tag)));
  const date = choice.take(
    'date',
    () =>
      only(dated) ??
      (starting && ending) ??
      dated.find(({ header }) => says.plainDate(header)) ??
      only(dated.filter(({ header }) => !says.week(header) && !says.month(header))) ??
      ending,
  );
  const start = choice.take('start', () =>
    date && says.end(date.header + ' ' + date.tag) && starting !== date ? starting : undefined,
  );
  const isWeekNumber =
    date && says.week(date.header) && mostly(date, (cell) => /^\D*\d\d?(\.0+)?$/.test(String(cell)));
  if (date ? !isWeekNumber : dated.length > 0) return { date, start };

  const year = choice.take('year', (free) => free.find(({ header }) => says.year(header)));
  const week =
    date ?? choice.take('week', (free) => (choice.given('month') ? undefined : free.find(holdsWeeks)));
  if (week) return { year, week };
  const month = choice.take('month', (free) => free.find(({ header }) => says.month(header)));
  return {
    year,
    month,
    day: choice.take('day', (free) => month && free.find(({ header }) => says.day(header))),
  };
}

const distinctCount = (column: Column) => column.cells.length - 1;

function isCodeColumn(column: Column): boolean {
  const { header, tag } = column;
  if (tag) return /\+p?code\b/.test(tag);
  // "COD Gov English" names its source, a common operational data set, and holds names.
  const word = says.code(header.replace(/^COD /, ''));
  return says.codeAlone(header) || (word !== undefined && placeWord(column) !== undefined);
}

/** The smallest kind of area is the place, and the next larger one its parent. */
export function detectPlaceRoles(choice: ColumnChoice): PlaceRoles {
  const ranked = (columns: Column[]) =>
    columns
      .filter((column) => placeWord(column) && isMostlyFilled(column))
      .sort(
        (one, other) =>
          Number(distinctCount(other) > 1) - Number(distinctCount(one) > 1) ||
          placeWord(other)!.depth - placeWord(one)!.depth ||
          (placeWord(one)!.word === placeWord(other)!.word ? 0 : distinctCount(other) - distinctCount(one)),
      );
  const isText = (column: Column) => mostly(column, (cell) => !isNumber(cell));
  const names = (free: Column[]) => ranked(free.filter((column) => !isCodeColumn(column) && isText(column)));
  const codes = (free: Column[]) =>
    free.filter(
      (column) =>
        isCodeColumn(column) ||
        (placeWord(column) &&
          !column.header.match(/[ _]/) &&
          (!isText(column) || !column.cells.some((cell) => /\p{Ll}/u.test(String(cell))))),
    );
  const sole = (column?: Column) => column && distinctCount(column) === 1;

  const location = choice.take('location', (free) => {
    const named =
      names(free).find(
        ({ header }) =>
          /name|nom/i.test(header) &&
          placeWord({ header, tag: '' })?.word === placeWord(names(free)[0])?.word,
      ) ?? names(free)[0];
    const coded = codes(free).sort((one, other) => distinctCount(other) - distinctCount(one))[0];
    if (named && !(sole(named) && coded && !sole(coded))) return named;
    return (
      free.find((column) => /^(name|nom|nombre|nome)$/i.test(column.header)) ??
      coded ??
      free.find((column) => placeWord(column) && column.cells.length > 1 && !isNumber(column.cells[1]))
    );
  });
  if (!location) return { location: choice.take('code', () => undefined) };
  const places = distinctCount(location);
  const distance = (column: Column) => Math.abs(Math.log(distinctCount(column) / places));
  const code = choice.take('code', (free) =>
    codes(free)
      .filter(
        (column) =>
          distance(column) <= Math.log(2) &&
          (placeWord(column)?.depth ?? Infinity) >= Math.min(2, placeWord(location)?.depth ?? 0),
      )
      .sort((one, other) => distance(one) - distance(other))
      .at(0),
  );
  const own = placeWord(location);
  const parent = choice.take('parent', (free) =>
    names(free).find((column) => {
      const { word, depth } = placeWord(column)!;
      // One province's file names it too, and another's may have a district of the same name.
      if (!own || (sole(column) && depth === 0)) return false;
      if (word.startsWith(own.word) || own.word.startsWith(word)) return false;
      return depth < own.depth || (depth === own.depth && distinctCount(column) < places);
    }),
  );
  return { location, code, parent };
}
