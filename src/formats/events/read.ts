import type { ImportChoices } from '../../domain/ingest.ts';
import { isTotalName } from '../../domain/names.ts';
import { readNumbers, readPeriods, valueAt, type ParsedColumn } from '../ingest/columns.ts';
import { columnQuestion, Unsettled } from '../ingest/questions.ts';
import { holdsPeriods } from '../ingest/roles.ts';
import { cellAt, describeRow, describeTable, type Column, type Table } from '../tables/table.ts';
import type { Period } from '../values/periods.ts';
import { isMissing } from '../values/text.ts';
import type { EventRoles } from './layout.ts';
import { supersededTest } from './revisions.ts';

export interface Events {
  /** The rows that can be read and that no other row replaces. */
  rows: number[];
  repeated: number;
  /** Why each of the unreadable rows is so. */
  faults: { row: number; reason: string }[];
  dates: ParsedColumn<Period>;
  /** A row is one event, unless a column counts them. */
  countOf: (row: number) => number;
  /** NaN if they are not given. */
  fatalitiesOf: (row: number) => number;
}

export function readEvents(table: Table, roles: EventRoles, choices: ImportChoices): Events {
  const dates = readPeriods(table, roles, choices);
  if (!dates) {
    const message = `${describeTable(table)} has no single column that plainly dates the events. Choose one.`;
    const dated = table.columns.filter(holdsPeriods).map(({ header }) => header);
    throw new Unsettled(columnQuestion(message, 'date', dated));
  }
  const [count, fatalities] = [roles.count, roles.fatalities].map(
    (column) => column && readNumbers(table, column, { countsPeople: true, decimal: choices.decimal }),
  );
  const isSuperseded = supersededTest(roles, dates, {
    dates: choices.dates ?? 'dmy',
    weeks: 'iso',
  });
  const events: Events = {
    rows: [],
    repeated: 0,
    faults: [],
    dates,
    countOf: (row) => (count ? valueAt(count, row)! : 1),
    fatalitiesOf: (row) => (fatalities ? valueAt(fatalities, row)! : NaN),
  };
  const quote = (column: Column, row: number) =>
    `, column "${column.header}": "${String(cellAt(column, row)).slice(0, 60)}"`;
  const faultOf = (row: number): string | undefined => {
    if (table.overlong.has(row)) return ' has more cells than the header, perhaps from a comma in its text.';
    if (!valueAt(dates, row)) return `${quote(dates, row)} is not a date in the calendar.`;
    if (count && !(events.countOf(row) >= 0)) return `${quote(count, row)} is not a number of events.`;
    if (fatalities && (valueAt(fatalities, row) ?? -1) < 0)
      return `${quote(fatalities, row)} is not a number of people.`;
    return undefined;
  };
  /** A footnote, a row of totals or a repeated header. */
  const isNote = (row: number) => {
    const cells = table.columns
      .map((column) => String(cellAt(column, row)))
      .filter((cell) => !isMissing(cell));
    return (
      !valueAt(dates, row) &&
      (cells.length <= 1 || isTotalName(cells[0]) || cellAt(dates, row) === dates.header)
    );
  };
  for (let row = 0; row < table.rowNumbers.length; row++) {
    const fault = faultOf(row);
    if (fault && isNote(row)) continue;
    if (isSuperseded(row)) events.repeated++;
    else if (fault) events.faults.push({ row, reason: describeRow(table, row) + fault });
    else events.rows.push(row);
  }
  return events;
}
