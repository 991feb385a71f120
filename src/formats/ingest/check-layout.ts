import type { ImportChoices, ImportKind } from '../../domain/ingest.ts';
import { listed } from '../../domain/words.ts';
import {
  cellAt,
  describeSource,
  describeTable,
  givenHeader,
  headerKey,
  type Column,
  type Table,
} from '../tables/table.ts';
import { isNumber } from '../values/numbers.ts';
import { isQuarter } from '../values/periods.ts';
import { firstOutOfOrder, mayBePlaces, placedVariables } from './across.ts';
import { holdsEverywhere, UNNAMED_PLACE, type Layout } from './layout.ts';
import { columnQuestion, Unsettled } from './questions.ts';
import { holdsPeriods, mostly } from './roles.ts';
import { commonName } from './signals.ts';
import { says } from './vocabulary.ts';

/** Spread over weeks, counts for longer periods would give forecasts that look far surer than they are. */
function tooCoarse(table: Table, { header }: Column, periods: string): Unsettled {
  return new Unsettled(
    columnQuestion(
      `${describeTable(table)}, column "${header}": the reports are by ${periods}, and the longest period that can be imported is a month. Export them by month, week or day, or choose the column that has those.`,
      'date',
    ),
  );
}

/** 2021S1 is a half-year in DHIS2, and a week in French. */
function holdsHalfYears({ cells }: Column): boolean {
  return cells.length > 3 && cells.slice(1).every((cell) => /^\d{4}S[12]$/.test(String(cell)));
}

function checkTime(table: Table, { roles, across }: Layout): void {
  const { date, year, week, month } = roles;
  const partAcross = across?.role === 'week' || across?.role === 'month' ? across.columns[0] : undefined;
  const wrapped = across && firstOutOfOrder(across);
  if (wrapped) {
    throw new Unsettled({
      step: 'columns',
      message: `${describeTable(table)}: "${wrapped}" comes after later dates, so the columns may run over two years. Write the year in each header, as in "${wrapped} 2021".`,
      option: '',
      answers: [],
    });
  }
  if (date && holdsHalfYears(date)) throw tooCoarse(table, date, 'half-year');
  if (date && mostly(date, isQuarter)) throw tooCoarse(table, date, 'quarter');
  if (
    date ||
    across?.role === 'date' ||
    (year && (month || partAcross)) ||
    (week && (year || /\d{4}/.test(String(week.cells[1]))))
  )
    return;
  const where = describeTable(table);
  const part = week ?? month ?? partAcross;
  if (part)
    throw new Unsettled(
      columnQuestion(
        `${where}, column "${part.header}" gives no year. Add a year column, or choose it.`,
        'year',
      ),
    );
  const dated = table.columns.filter(holdsPeriods).map(({ header }) => header);
  if (dated.length === 0) {
    const quarters = table.columns.find(
      (column) => says.quarter(column.header) || isQuarter(column.header) || mostly(column, isQuarter),
    );
    if (quarters) throw tooCoarse(table, quarters, 'quarter');
    const holdsYears = (column: Column) => mostly(column, (cell) => /^(19|20)\d\d$/.test(String(cell)));
    const named = table.columns.filter(({ header }) => says.date(header));
    const years = named.length > 0 ? named.find(holdsYears) : year;
    if (years) throw tooCoarse(table, years, 'year');
  }
  const unread = table.columns.find(({ header, cells }) => says.date(header) && cells.length > 1);
  const cause =
    dated.length > 1
      ? `has several columns of dates: ${listed(dated)}. Choose the one that dates the counts`
      : unread
        ? `, column "${unread.header}": "${unread.cells[1]}" cannot be read as a date. Write dates as in 2021-03-14, or choose another column`
        : `has no column of dates, weeks or months under the header row ${listed(table.columns.map(({ header }) => `"${header}"`))}. Choose one${table.sheets.length > 1 ? ', or another sheet (--sheet)' : ''}`;
  throw new Unsettled(columnQuestion(`${where}${cause.startsWith(',') ? '' : ' '}${cause}.`, 'date', dated));
}

function checkPlace(
  table: Table,
  layout: Layout,
  choices: ImportChoices,
  knownPlaces: readonly string[],
): void {
  const { roles, signals, across } = layout;
  if (roles.location || across?.role === 'location' || choices.location) return;
  if (holdsEverywhere(layout, choices, knownPlaces)) return;
  const everyPlace =
    knownPlaces.length > 0 && !roles.population
      ? [{ label: 'It holds for every place alike', choices: { everyPlace: true } }]
      : [];
  const where = describeTable(table);
  const wholeArea = { label: 'It is about the whole area', choices: { location: UNNAMED_PLACE } };
  const columns = signals.map(({ column }) => column);
  if (!across && !choices.columns && (mayBePlaces(columns) || placedVariables(columns))) {
    throw new Unsettled({
      step: 'columns',
      message: `${where}: the columns ${listed(columns.map(({ header }) => `"${header}"`))} could be places, or different signals for one place. Say which.`,
      option: '--name cases if they are places, or --location NAME or --every-place if they are signals',
      answers: [{ label: 'Each column is a place', choices: { name: 'cases' } }, wholeArea, ...everyPlace],
    });
  }
  if (knownPlaces.every((name) => name === UNNAMED_PLACE)) return;
  throw new Unsettled({
    step: 'columns',
    message: `${where} has no column of places. Choose one, or name the place that it is about.`,
    option: '--column location=HEADER, --location NAME or --every-place',
    answers: [wholeArea, ...everyPlace],
  });
}

/** Files are stacked by header, so one that lacks a needed column would lose its rows. */
function checkSources({ sources }: Table, { roles, signals, across }: Layout, kind: ImportKind): void {
  const values =
    across?.columns ?? (signals.length > 0 ? signals.map(({ column }) => column) : [roles.population!]);
  const keys = [roles.date, roles.year, roles.week, roles.month, roles.location].filter(
    (column) => column !== undefined,
  );
  const neverMeet = (one: Column, other: Column) =>
    !sources.some(({ headers }) => headers.includes(one.header) && headers.includes(other.header));
  for (const source of sources) {
    const lacks = ({ header }: Column) => !source.headers.includes(header);
    // Cases under another header would become a second signal, and leave a gap in the first.
    const renamed = signals.find(
      ({ name, column }) =>
        lacks(column) &&
        values.some((other) => !lacks(other) && commonName(other) === name && neverMeet(other, column)),
    );
    const lacking =
      keys.find(lacks) ??
      renamed?.column ??
      (kind !== 'line-list' && values.every(lacks) ? values[0] : undefined);
    if (!lacking) continue;
    throw new Unsettled({
      step: 'columns',
      message: `${describeSource(source)} has no column "${lacking.header}", as the other files do. Give them the same headers, or import it by itself.`,
      option: '',
      answers: [],
    });
  }
}

/** Of two columns with one header only the first is read, which would lose a second table beside the first. */
function checkTwins(table: Table, { signals, across }: Layout, { columns = {} }: ImportChoices): void {
  const chosen = Object.values(columns).map(headerKey);
  for (const { name, column } of across ? [] : signals) {
    const twin = table.columns.find(
      (other) =>
        other.header !== column.header &&
        headerKey(givenHeader(other)) === headerKey(column.header) &&
        other.codes.some((_, row) => cellAt(other, row) !== cellAt(column, row)) &&
        mostly(other, isNumber),
    );
    if (!twin || chosen.includes(headerKey(column.header))) continue;
    const message = `${describeTable(table)} has more than one column headed "${column.header}". Choose one, or give each its own header. If tables stand side by side, put them one under the other.`;
    throw new Unsettled(columnQuestion(message, name, [column.header, twin.header]));
  }
}

/** Asks for whatever the import needs and the layout lacks. */
export function checkLayout(
  table: Table,
  layout: Layout,
  choices: ImportChoices,
  knownPlaces: readonly string[],
): void {
  const where = describeTable(table);
  const numeric = table.columns.filter((column) => mostly(column, isNumber)).map(({ header }) => header);
  if (choices.kind === 'counts') checkTwins(table, layout, choices);
  if (choices.kind !== 'population') checkTime(table, layout);
  if (choices.kind === 'counts' && layout.signals.length === 0) {
    throw new Unsettled(
      columnQuestion(`${where} has no column that plainly holds counts. Choose one.`, 'cases', numeric),
    );
  }
  if (choices.kind === 'population' && !layout.roles.population) {
    const message = `${where} has no single column that plainly holds the whole population. Choose one.`;
    throw new Unsettled(columnQuestion(message, 'population', numeric));
  }
  checkPlace(table, layout, choices, knownPlaces);
  checkSources(table, layout, choices.kind);
}
