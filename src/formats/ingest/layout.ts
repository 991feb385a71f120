import type { ImportChoices, ImportKind } from '../../domain/ingest.ts';
import { isTotalName, nameKey } from '../../domain/names.ts';
import { headerKey, type Column, type Table } from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { isPeriod } from '../values/periods.ts';
import { datesAcross, mayBePlaces, placesAcross, type Across } from './across.ts';
import {
  ColumnChoice,
  detectPlaceRoles,
  detectTimeRoles,
  holdsPeriods,
  isMostlyFilled,
  mostly,
  PLACE_ROLES,
  TIME_ROLES,
  type Roles,
} from './roles.ts';
import {
  holdsValues,
  isMeasurement,
  nameSignals,
  valueColumns,
  withChosenKinds,
  type SignalColumn,
} from './signals.ts';
import { detectVariable, partNames } from './variables.ts';
import { placeWord, says } from './vocabulary.ts';

const ALL_ROLES = [...TIME_ROLES, ...PLACE_ROLES, 'population', 'group', 'variable', 'issued'] as const;

export const ROLES: Partial<Record<ImportKind, string[]>> = {
  counts: [...ALL_ROLES],
  'line-list': ['date', 'year', 'month', 'week', 'day', ...PLACE_ROLES],
  population: [...PLACE_ROLES, 'population', 'group', 'date', 'year'],
};

/** The place of a table that names none. */
export const UNNAMED_PLACE = 'Whole area';

/** What each column of a table is for. */
export interface Layout {
  roles: Roles<(typeof ALL_ROLES)[number]>;
  signals: SignalColumn[];
  /** In a wide table, the one signal's columns. */
  across?: Across;
  /** Columns such as age and sex, over which rows are added up once a group is chosen. */
  splits?: Column[];
  /** Other columns of labels, such as a clinic's name. Rows that differ in one are no repeats. */
  categories?: Column[];
}

function detectPopulation(free: Column[], kind: ImportKind): Column | undefined {
  const numbers = free.filter(holdsValues);
  const named = numbers.filter(({ header, tag }) => tag.startsWith('#population') || says.population(header));
  const everyone = (columns: Column[]) =>
    columns.filter(({ header, tag }) => says.everyone(header) || /^#population(\+total|\+all)?$/.test(tag));
  const whole = (columns: Column[]) => columns.filter(({ header }) => !says.partOfPopulation(header));
  const unnamed =
    kind === 'population' ? [everyone(numbers), numbers.length === 1 ? whole(numbers) : []] : [];
  return [everyone(named), whole(named), ...unnamed].find((columns) => columns.length === 1)?.[0];
}

/** Whether a table with no places is about what all the project's places have in common, such as the weather. */
export function holdsEverywhere(
  { roles, signals, across }: Layout,
  choices: ImportChoices,
  knownPlaces: readonly string[],
): boolean {
  if (roles.location || roles.population || across?.role === 'location' || choices.location) return false;
  if (knownPlaces.every((name) => name === UNNAMED_PLACE)) return false;
  const columns = signals.map(({ column }) => column);
  return choices.everyPlace ?? (columns.every(isMeasurement) && !mayBePlaces(columns));
}

/** Unlike remarks, labels are in most rows, and unlike identifiers they recur. */
const holdsLabels = (column: Column) =>
  isMostlyFilled(column) &&
  mostly(column, (cell) => !isNumber(cell) && !isPeriod(cell)) &&
  column.cells.length - 1 <= Math.max(2, column.codes.length / 2);

/** The columns that the layout does not use, and that divide a place's count: by age or sex, into smaller places, or otherwise. */
function divisionsOf(
  free: Column[],
  { roles: { location }, signals, across }: Layout,
): Pick<Layout, 'splits' | 'categories'> {
  const depthOf = (column?: Column) => (column && placeWord(column)?.depth) ?? NaN;
  const used = new Set(across?.columns ?? signals.map((signal) => signal.column));
  const unused = free.filter((column) => !used.has(column));
  const splits = unused.filter(
    (column) =>
      says.group(column.header) || (depthOf(column) > depthOf(location) && !mostly(column, isNumber)),
  );
  return { splits, categories: unused.filter((column) => !splits.includes(column) && holdsLabels(column)) };
}

function detectRolesAndSignals(
  choice: ColumnChoice,
  choices: ImportChoices,
  knownPlaces: readonly string[],
): Layout {
  const issued = choice.take('issued', (free) => {
    const dated = free.filter(holdsPeriods);
    return dated.length > 1 ? dated.find(({ header }) => says.issued(header)) : undefined;
  });
  const time = detectTimeRoles(choice);
  const periods = time.date ?? time.week ?? time.month;
  const group = choice.take('group', () => undefined);
  const placed = (choices.location === undefined && !choices.everyPlace) || choice.given('location');
  const roles: Layout['roles'] = { ...time, group, issued, ...(placed ? detectPlaceRoles(choice) : {}) };
  roles.population = choice.take('population', (free) => detectPopulation(free, choices.kind));

  const given = choice.givenBesides(ALL_ROLES);
  const named = given.filter((signal): signal is [string, Column] => signal[1] !== null);
  const dates =
    choices.kind === 'counts' && !periods && named.length === 0 ? datesAcross(choice.untaken) : undefined;
  if (choices.kind === 'counts' && !dates?.variables)
    roles.variable = choice.take('variable', (free) => detectVariable(free, dates !== undefined));
  if (placed && !roles.location) {
    const isPanel = !periods || periods.cells.length - 1 < 0.6 * periods.codes.length;
    roles.location = choice.take('location', (free) => {
      const others = free.filter((column) => !dates?.columns.includes(column));
      const names = others.find((column) => mostly(column, (cell) => !isNumber(cell) && !isPeriod(cell)));
      return dates ? (names ?? others.find((column) => column === free[0])) : isPanel ? names : undefined;
    });
  }
  if (choices.kind === 'population') return { roles, signals: [] };
  if (named.length > 0) return { roles, signals: withChosenKinds(named, choices, false) };

  const places = placed && !roles.location && !dates ? placesAcross(choice.free) : undefined;
  const known = new Set(knownPlaces.map(nameKey));
  const arePlaces =
    choices.name || places?.keys.some((name) => isTotalName(name) || known.has(nameKey(name)));
  const across = dates ?? (arePlaces ? places : undefined);
  if (across) {
    const name = headerKey(choices.name ?? '') || 'cases';
    return { roles, signals: withChosenKinds([[name, across.columns[0]]], choices, false), across };
  }
  const refused = new Set(given.map(([name]) => name));
  const detected = nameSignals(valueColumns(choice.free), choices).filter(([name]) => !refused.has(name));
  return { roles, signals: withChosenKinds(detected, choices, true) };
}

export function detectLayout(table: Table, choices: ImportChoices, knownPlaces: readonly string[]): Layout {
  const choice = new ColumnChoice(table, partNames(table, choices.columns).columns);
  const layout = detectRolesAndSignals(choice, choices, knownPlaces);
  return { ...layout, ...divisionsOf(choice.free, layout) };
}
