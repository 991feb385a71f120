import type { ImportChoices } from '../../domain/ingest.ts';
import { foldText } from '../../domain/names.ts';
import type { SignalKind } from '../../domain/signal.ts';
import { headerKey, type Column } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { isPeriod } from '../values/periods.ts';
import { headerWords } from '../values/text.ts';
import { mostly } from './roles.ts';
import { says, statedKind } from './vocabulary.ts';

export interface SignalColumn {
  name: string;
  column: Column;
  /** The kind that the user chose for it. */
  chosenKind?: SignalKind;
  /** Its column is those of a wide table, whose headers say nothing of its kind. */
  isStacked?: boolean;
}

/** Numbers that are measured or counted, unlike row numbers, coordinates and ratios of other columns. */
export const holdsValues = (column: Column) => mayHoldValues(column) && mostly(column, isNumber);

function mayHoldValues({ header, tag }: Column): boolean {
  return !(tag.startsWith('#affected')
    ? says.derived(tag)
    : (says.derived(header) ?? says.derived(tag) ?? says.notAValue(header) ?? says.counter(header)));
}

/** The only column of cases counts even if it is mostly "<5" or "12 (3)", so that it is rejected and not passed over. */
export function valueColumns(columns: Column[]): Column[] {
  const values = columns.filter(holdsValues);
  const isCases = (column: Column) => commonName(column) === 'cases';
  const isSpoilt = (column: Column) =>
    isCases(column) &&
    mayHoldValues(column) &&
    mostly(column, (cell) => /^([<>≤≥] ?)?\d|^[=#]/.test(String(cell)) && !isPeriod(cell));
  return values.some(isCases)
    ? values
    : columns.filter((column) => values.includes(column) || isSpoilt(column));
}

/** "cases" or "deaths", if the column plainly holds them. */
export function commonName(column: Pick<Column, 'header' | 'tag'>): string | undefined {
  const { header, tag } = column;
  if (/\+(killed|dead)\b/.test(tag) || says.deaths(header)) return 'deaths';
  if (statedKind(column) === 'level' || says.otherPeople(header) || says.otherPeople(tag)) return undefined;
  return says.cases(header) || says.onlyCases(header) || /\+infected\b/.test(tag) ? 'cases' : undefined;
}

export function countsPeople({ name, column }: SignalColumn): boolean {
  return Boolean(commonName({ ...column, header: name }) ?? commonName(column) ?? says.otherPeople(name));
}

export function looksLikeSignal(column: Pick<Column, 'header' | 'tag'>): boolean {
  const { header } = column;
  return Boolean(commonName(column) ?? statedKind(column) ?? says.otherPeople(header) ?? says.rain(header));
}

const plainName = ({ header }: Column) =>
  foldText(header)
    .replace(/<(?!=)/, ' under ')
    .replace(/(?:≥|>=) ?(\d+)|(\d+) ?\+/, ' $1$2 plus ')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('_') ?? headerKey(header);

/** Of the columns that hold cases, or deaths, the one that takes the plain name. Suspected and confirmed cases both keep their own. */
function bearerOf(name: string, columns: Column[], wanted?: SignalKind): Column | undefined {
  const candidates = columns.filter((column) => commonName(column) === name);
  const exact = candidates.find((column) => plainName(column) === name);
  if (exact || candidates.length < 2) return exact ?? candidates[0];
  const isTotal = (column: Column) =>
    statedKind(column) === 'cumulative' || /^total\b/.test(headerWords(column.header));
  const totals = candidates.filter(isTotal);
  if (candidates.length > 2 || totals.length !== 1) return undefined;
  const counts = candidates.find((column) => !isTotal(column))!;
  if (!statedKind(counts) && !statedKind(totals[0])) return undefined;
  return wanted === 'new' ? counts : totals[0];
}

/** Weather, prices and indices, which unlike people come in fractions. Three decimals may be thousands. */
export function isMeasurement(column: Column): boolean {
  const { header, cells } = column;
  if (
    commonName(column) ??
    says.otherPeople(header) ??
    (says.rain(header) ? undefined : says.anyValue(header))
  )
    return false;
  const fractions = cells.filter((cell) => /^-?\d+[.,](?!\d{3}$)\d*[1-9]\d*$/.test(String(cell)));
  return Boolean(says.rain(header) ?? says.weather(header)) || 2 * fractions.length >= cells.length;
}

function loneName(column: Column): string {
  const { header } = column;
  const isOther = says.otherPeople(header) ?? (isMeasurement(column) || statedKind(column) === 'level');
  return commonName(column) ?? (isOther ? plainName(column) : 'cases');
}

/** Names the columns that the user did not name. */
export function nameSignals(columns: Column[], choices: ImportChoices): [string, Column][] {
  if (columns.length === 1) return [[headerKey(choices.name ?? '') || loneName(columns[0]), columns[0]]];
  const bearers = new Map(['cases', 'deaths'].map((name) => [bearerOf(name, columns, choices.counts), name]));
  const taken = new Set<string>();
  return columns.map((column, index) => {
    const plain = bearers.get(column) ?? plainName(column);
    const name = taken.has(plain) ? `${plain}_${index + 1}` : plain;
    taken.add(name);
    return [name, column];
  });
}

/** Among several columns that the user did not name, one whose header states its kind keeps it. */
export function withChosenKinds(
  named: [string, Column][],
  choices: ImportChoices,
  detected: boolean,
): SignalColumn[] {
  const bySignal = new Map(
    Object.entries(choices.countsBySignal ?? {}).map(([name, kind]) => [headerKey(name), kind]),
  );
  return named.map(([name, column]) => {
    const keepsOwn = detected && named.length > 1 && statedKind(column);
    const chosenKind =
      bySignal.get(name) ?? bySignal.get(headerKey(column.header)) ?? (keepsOwn ? undefined : choices.counts);
    return { name, column, chosenKind };
  });
}
