import type { ImportChoices } from '../../domain/ingest.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted } from '../../domain/words.ts';
import { describeTable, headerKey, TABLE_LIMITS, type Column, type Table } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { plainText } from '../values/text.ts';
import { recoded } from './filter.ts';
import type { Layout } from './layout.ts';
import { mostly } from './roles.ts';
import { holdsValues, looksLikeSignal, nameSignals, withChosenKinds } from './signals.ts';
import { says } from './vocabulary.ts';

const MOST_VARIABLES = 500;

/** The column that says what each row's number is. */
export function detectVariable(free: Column[], wide: boolean): Column | undefined {
  const values = free.filter(holdsValues);
  const anonymous = wide || (values.length === 1 && says.plainValue(values[0].header));
  const texts = free.filter(
    (column) => (anonymous || column.cells.length > 2) && mostly(column, (cell) => !isNumber(cell)),
  );
  const namesSignals = ({ cells }: Column) =>
    cells.length <= 20 && cells.some((cell) => looksLikeSignal({ header: String(cell), tag: '' }));
  const headed = texts.filter(({ header, tag }) => says.variable(header) || /^#indicator/.test(tag));
  return (
    headed.find(({ header, tag }) => /name/i.test(header + tag)) ??
    headed.find(({ cells }) => cells.length > 2) ??
    headed[0] ??
    texts.find((column) => anonymous && says.category(column.header) && namesSignals(column))
  );
}

/** `cases=Cholera, new` may name a variable in the rows, in place of a column. */
export function partNames(
  { columns }: Table,
  given: Record<string, string> = {},
): { columns: Record<string, string>; variables: [string, string][] } {
  const isVariable = ([, header]: [string, string]) =>
    header !== '' &&
    !columns.some((column) => headerKey(column.header) === headerKey(header)) &&
    columns.some(
      (column) =>
        (says.variable(column.header) || says.category(column.header) || column.header === given.variable) &&
        column.cells.some((cell) => headerKey(String(cell)) === headerKey(header)),
    );
  const entries = Object.entries(given);
  return {
    columns: Object.fromEntries(entries.filter((entry) => !isVariable(entry))),
    variables: entries.filter(isVariable),
  };
}

/** A long table's signals, one for each variable in its rows. Each is empty in the rows of the others. */
export function separateVariables(
  table: Table,
  layout: Layout,
  choices: ImportChoices,
  wide: boolean,
): Layout {
  const { variable } = layout.roles;
  if (!variable) return layout;
  const keys = variable.cells.map((cell) => plainText(cell).replace(/(?<=\p{L})\.$/u, ''));
  const firsts = [...Map.groupBy(keys.keys(), (code) => keys[code]).values()].map(([code]) => code).slice(1);
  const count = firsts.length * layout.signals.length;
  const most = Math.min(MOST_VARIABLES, Math.floor(TABLE_LIMITS.cells / variable.codes.length));
  if (count > most) {
    throw new Refusal(
      `${describeTable(table)}, column "${variable.header}" gives ${counted(count, 'signal')}, past the limit of ${most} for a table of this length. Keep some of them with a filter (--filter).`,
    );
  }
  const given = partNames(table, choices.columns);
  if (firsts.length === 1 && given.variables.length === 0 && layout.signals[0].name in given.columns)
    return layout;
  const canonical = keys.map((key) => keys.indexOf(key));
  const codes = variable.codes.map((code) => canonical[code]);
  const columns = firsts.flatMap((own) =>
    layout.signals.map(({ column }) => {
      // A value with no variable stays with the first, to be rejected.
      const values = column.codes.map((code, row) => ((codes[row] || firsts[0]) === own ? code : 0));
      const bare = wide || (layout.signals.length === 1 && says.plainValue(column.header));
      const header = bare ? String(variable.cells[own]) : `${variable.cells[own]} ${column.header}`;
      return { ...recoded(column, values), header };
    }),
  );
  const chosen = new Map(given.variables.map(([name, header]) => [headerKey(header), headerKey(name)]));
  const nameOf = ({ header }: Column) => chosen.get(headerKey(header));
  const population =
    layout.roles.population ??
    columns.find(
      (column) =>
        nameOf(column) === 'population' || (says.population(column.header) && says.everyone(column.header)),
    );
  const others = columns.filter((column) => column !== population);
  const taken = new Set(chosen.values());
  const named = nameSignals(others, choices).map(([name, column]): [string, Column] => [
    nameOf(column) ?? (taken.has(name) ? `other_${name}` : name),
    column,
  ]);
  return {
    ...layout,
    roles: { ...layout.roles, population, variable: { ...variable, codes } },
    signals: withChosenKinds(named, choices, true),
  };
}
