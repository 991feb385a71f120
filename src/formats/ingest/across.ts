import { givenHeader, type Column } from '../tables/table.ts';
import { monthNumber } from '../values/months.ts';
import { isNumber } from '../values/numbers.ts';
import { isPeriod, parsePeriod } from '../values/periods.ts';
import { plainText } from '../values/text.ts';
import { mostly } from './roles.ts';
import { commonName, looksLikeSignal } from './signals.ts';
import { says, statedKind } from './vocabulary.ts';

/** The columns of a wide table, whose headers are the cells of a role. */
export interface Across {
  role: 'date' | 'week' | 'month' | 'location';
  columns: Column[];
  /** For each column, its date or place. */
  keys: string[];
  /** For each column, what it counts, if the headers say that too. */
  variables?: string[];
}

interface Parts {
  key: string;
  variable: string;
}

/** R and pandas join words by underscores, and R puts an X before a name that starts with a digit. */
const wordedHeader = (column: Pick<Column, 'header'>) =>
  givenHeader(column)
    .replace(/^x(?=\d+[._])/i, '')
    .replaceAll('_', ' ');

const monthOf = (text: string) => monthNumber(plainText(text).replace(/\.$/, ''));
const namesMonth = (text: string) => monthOf(text) !== undefined;
const namesPeriod = (text: string) => !isNumber(text) && isPeriod(text);

/** A header such as "Cases 2021-W05" or "March 2021 Deaths", as the longest key at either end and the rest. */
function part(header: string, isKey: (text: string) => boolean, mostWords = Infinity): Parts | undefined {
  const words = header.split(' ');
  for (let length = Math.min(mostWords, words.length - 1); length > 0; length--) {
    for (const start of [0, words.length - length]) {
      const key = words.slice(start, start + length).join(' ');
      if (isKey(key)) return { key, variable: words.toSpliced(start, length).join(' ') };
    }
  }
  return undefined;
}

/** What is left of a header without its date, which is the same in each issue of a wide table. */
export function withoutDate(header: string): string {
  const words = wordedHeader({ header });
  if (isPeriod(words) || says.numberedWeek(words) || namesMonth(words) || isNumber(header)) return '';
  return (part(words, namesPeriod) ?? part(words, says.numberedWeek))?.variable ?? header;
}

const keyed = (role: Across['role'], columns: Column[]): Across => ({
  role,
  columns,
  keys: columns.map(role === 'location' ? givenHeader : wordedHeader),
});

/** Dates, with the headers that are written like them and cannot be read, so that their values are rejected and not lost. */
function wholeDates(columns: Column[]): Across | undefined {
  const lettersOf = (column: Column) => plainText(wordedHeader(column)).replace(/\P{L}/gu, '');
  const dated = new Set(columns.filter((column) => isPeriod(wordedHeader(column))));
  const spellings = new Set([...dated].map(lettersOf));
  const isMistyped = (column: Column) =>
    spellings.has(lettersOf(column)) && /\d/.test(wordedHeader(column)) && !/^\d{1,4}$/.test(column.header);
  const across = columns.filter((column) => dated.has(column) || isMistyped(column));
  return dated.size > 0 ? keyed('date', across) : undefined;
}

function areEvenlySpaced(keys: string[]): boolean {
  const lastDays = keys.map((key) => parsePeriod(key, { dates: 'dmy', weeks: 'iso' })?.lastDay ?? NaN);
  const days = Float64Array.from(new Set(lastDays)).sort();
  return days.length > 2 && days.every((day, index) => day === days[0] + index * (days[1] - days[0]));
}

function withVariables(
  role: Across['role'],
  columns: Column[],
  isKey: (text: string) => boolean,
  mostWords?: number,
) {
  const parted = columns.flatMap((column) => {
    const parts = part(wordedHeader(column), isKey, mostWords);
    return parts && !says.ratio(parts.variable) ? { column, ...parts } : [];
  });
  return {
    role,
    columns: parted.map(({ column }) => column),
    keys: parted.map(({ key }) => key),
    variables: parted.map(({ variable }) => variable),
  };
}

function datedVariables(columns: Column[]): Across | undefined {
  const [byDay, byMonth] = [Infinity, 2].map((words) => withVariables('date', columns, namesPeriod, words));
  if (byDay.keys.length === 0) return undefined;
  // In "Penta 3 March 2021" the number belongs to the name, which shows by its coming back with other months.
  const recur = [...Map.groupBy(byMonth.variables, String).values()].every(({ length }) => length > 1);
  return recur && byMonth.keys.length === byDay.keys.length && !areEvenlySpaced(byDay.keys) ? byMonth : byDay;
}

/** Weeks or months, which need a column of years. Bare numbers are weeks only if they go past the days of a month. */
function partsOfYear(columns: Column[]): Across | undefined {
  const headed = (test: (header: string) => boolean) =>
    columns.filter((column) => test(wordedHeader(column)));
  const numbered = headed((header) => /^[0-5]?\d$/.test(header));
  return [
    keyed('week', headed(says.numberedWeek)),
    keyed('month', headed(namesMonth)),
    keyed('week', numbered.some(({ header }) => Number(header) > 31) ? numbered : []),
    withVariables('week', columns, says.numberedWeek),
  ].find(({ columns }) => columns.length > 1);
}

/** Among columns with no role, in a table with no column of dates, those that are headed by one. */
export function datesAcross(columns: Column[]): Across | undefined {
  const whole = wholeDates(columns);
  if (whole) return whole;
  const [dated, parts] = [datedVariables(columns), partsOfYear(columns)];
  return (parts?.columns.length ?? 0) > (dated?.columns.length ?? 0) ? parts : dated;
}

/** The first week or month that is earlier than the one before it, as where a season runs into the next year. */
export function firstOutOfOrder({ role, keys }: Across): string | undefined {
  if (role !== 'week' && role !== 'month') return undefined;
  const numbers = keys.map((key) => Number(/\d+/.exec(plainText(key)) ?? monthOf(key)));
  const steps = numbers.map((number, index) => Math.sign(number - numbers[index - 1]));
  const newestFirst = steps.filter((step) => step < 0).length > 1 && !steps.includes(1);
  return newestFirst ? undefined : keys[steps.indexOf(-1)];
}

/** Whether columns of numbers beside a date might be one place each. "New" by itself is no sign of a signal, as in New York. */
export function mayBePlaces(columns: Column[]): boolean {
  const isSignal = (column: Column) =>
    statedKind(column) === 'new'
      ? (commonName(column) ?? says.otherPeople(column.header))
      : looksLikeSignal(column);
  return columns.length > 1 && !columns.some(isSignal);
}

/** Headers such as "Bo Cases" or "Deaths_Guinea", if all are like that and the rest of each could be a place. */
export function placedVariables(columns: Column[]): Across | undefined {
  const isCount = (word: string) => Boolean(says.cases(word) ?? says.deaths(word));
  const parts = columns.flatMap((column) => part(wordedHeader(column), isCount, 1) ?? []);
  const [keys, variables] = [parts.map(({ variable }) => variable), parts.map(({ key }) => key)];
  const qualifies = (header: string) =>
    looksLikeSignal({ header, tag: '' }) || says.partOfPopulation(header) || says.qualifier(header);
  const fits = parts.length === columns.length && new Set(keys).size > 1 && !keys.some(qualifies);
  return fits ? { role: 'location', columns, keys, variables } : undefined;
}

export function placesAcross(columns: Column[]): Across | undefined {
  const possible = columns.filter(
    ({ header, cells }) =>
      !says.ratio(header) && !says.counter(header) && !says.besidePlaces(header) && cells.some(isNumber),
  );
  const numbers = possible.filter((column) => mostly(column, isNumber));
  return mayBePlaces(numbers) ? keyed('location', possible) : placedVariables(possible);
}
