import type { ImportChoices } from '../../domain/ingest.ts';
import { isTotalName } from '../../domain/names.ts';
import { Refusal } from '../../domain/refusal.ts';
import { listed } from '../../domain/words.ts';
import { cellAt, describeTable, headerKey, type Column, type Table } from '../tables/table.ts';
import { isPeriod } from '../values/periods.ts';
import { FOOTNOTE } from './entries.ts';
import type { Layout } from './layout.ts';
import { columnQuestion, Unsettled } from './questions.ts';
import { ColumnChoice, detectPlaceRoles, detectTimeRoles, holdsPeriods } from './roles.ts';
import { anyOf, exactly, placeWord, says } from './vocabulary.ts';

const saysName = anyOf(
  '(first|last|full|sur|fore)?names?|noms?|prenoms?|postnom|nombres?|apellidos?|nome|sobrenome|اسم|الاسم',
);
const saysContact = anyOf(
  'phone|telephone|tel|mobile|telefono|telefone|address|adresse|direccion|endereco|e ?mail',
);
const saysPerson = exactly(
  'patient|paciente|person|malade|client|contact|guardian|mother|father|head of household',
);
const saysThing = anyOf('disease|maladie|enfermedad|doenca|test|lab|laboratory|hospital|clinic');
const saysBirth = anyOf('birth|dob|born|naissance|nacimiento|nascimento|الميلاد');
const saysIdentifier = anyOf('id|uid|identifier|identifiant|epid|code|(case|record|patient) (no|number)');

const saysCount = exactly(
  '(number|no|nombre|numero|total) (of |de )?(cases|cas|casos)|(new )?cases|casos|(case )?count',
);

const isIdentifier = (column: Column) => Boolean(saysIdentifier(column.header)) && !placeWord(column);

/** A column that tells who a patient is. */
export function isPersonal(column: Column): boolean {
  const { header, tag } = column;
  const namesPerson = saysName(header) && !placeWord(column) && !saysThing(header);
  return Boolean(
    namesPerson ||
    saysPerson(header) ||
    saysContact(header) ||
    saysBirth(header) ||
    tag.startsWith('#contact') ||
    isIdentifier(column),
  );
}

/** Names under a header in any language show by seldom coming twice. */
const seldomRepeats = (column: Column) =>
  !placeWord(column) && column.codes.length >= 50 && column.cells.length > 0.8 * column.codes.length;

/** Places and filters are stored in the project. */
export function refusePersonal(table: Table, columns: (Column | undefined)[]): void {
  const personal = columns.find((column) => column && (isPersonal(column) || seldomRepeats(column)));
  if (!personal) return;
  throw new Refusal(
    `${describeTable(table)}, column "${personal.header}" may tell who a patient is, so it cannot be a place or a filter. Choose another column, or change its header if it holds something else.`,
  );
}

/** The column in which nearly every case has a value of its own. */
export function identifierOf({ columns }: Table): Column | undefined {
  return columns.find(
    (column) => isIdentifier(column) && 2 * (column.cells.length - 1) >= column.codes.length,
  );
}

/** 1 for each case, and empty for footnotes, repeated headers and rows that hold only a number given in advance. */
function oneForEachCase(table: Table, time: Column): Column {
  const identifier = identifierOf(table);
  const codes = table.rowNumbers.map((_, row) => {
    if (cellAt(time, row) === time.header) return 0;
    const filled = table.columns.filter(({ codes }) => codes[row] > 0);
    if (filled.length === 0) return 0;
    if (filled.length > 2) return 1;
    const first = String(cellAt(filled[0], row));
    return Number(
      !(
        FOOTNOTE.test(first) ||
        isTotalName(first) ||
        (filled.length === 1 && (filled[0] === identifier || says.counter(filled[0].header)))
      ),
    );
  });
  return { header: 'cases', tag: '', cells: ['', 1], codes };
}

/** The roles of a line list's columns. Personal columns get none unasked. */
export function detectLineList(table: Table, choices: ImportChoices): Layout['roles'] {
  if (table.columns.some(({ header }) => /\d\D+\d|\d\d\D+\d\d/.test(header) && isPeriod(header))) {
    throw new Refusal(`${describeTable(table)} starts with a case. Add a row of headers above it.`);
  }
  const counts = table.columns.find(
    ({ header, cells }) => saysCount(header) && cells.some((cell) => Number(cell) > 1),
  );
  if (counts) {
    throw new Refusal(
      `${describeTable(table)} has numbers of cases under "${counts.header}", but each row of a line list is one case. Import it as counts (--as counts), or change that header if it holds something else.`,
    );
  }
  const choice = new ColumnChoice(table, choices.columns);
  for (const column of table.columns.filter(isPersonal)) choice.take('', () => column);
  const dated = choice.free.filter(holdsPeriods).filter(({ header }) => !says.week(header));
  const isChosen = ['date', 'week', 'month'].some((role) => choice.given(role));
  const time = !isChosen && dated.length > 1 ? {} : { ...detectTimeRoles(choice), start: undefined };
  if (choices.location !== undefined && !choice.given('location')) return time;
  // Single cases are too thin, and too easily recognised, in villages.
  const depthOf = (column: Column) => placeWord(column)?.depth ?? 0;
  const areas = choice.free.filter((column) => depthOf(column) > 0);
  if (!choice.given('location') && areas.some((column) => depthOf(column) === 2))
    for (const column of areas.filter((column) => depthOf(column) > 2)) choice.take('', () => column);
  const places = detectPlaceRoles(choice);
  refusePersonal(table, Object.values(places));
  return { ...time, ...places };
}

/** A line list as a long table with a count of 1 in each row. */
export function lineListLayout(table: Table, roles: Layout['roles'], choices: ImportChoices): Layout {
  const time = roles.date ?? roles.week ?? roles.month;
  if (!time) {
    const dated = table.columns
      .filter((column) => !isPersonal(column) && holdsPeriods(column))
      .map(({ header }) => header);
    const cause =
      dated.length > 1
        ? `has several columns of dates: ${listed(dated)}`
        : 'has no column that plainly holds dates';
    throw new Unsettled(
      columnQuestion(
        `${describeTable(table)} ${cause}. Choose the one by which to count the cases.`,
        'date',
        dated,
      ),
    );
  }
  const name = headerKey(choices.name ?? '') || 'cases';
  return { roles, signals: [{ name, column: oneForEachCase(table, time), chosenKind: 'new' }] };
}
