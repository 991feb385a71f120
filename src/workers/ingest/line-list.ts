import { observationsAt, type Dataset } from '../../domain/dataset.ts';
import { describeDay, endOfMonth, formatDay, type Day } from '../../domain/day.ts';
import type { ImportChanges } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import type { Place } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, listed } from '../../domain/words.ts';
import { valueAt } from '../../formats/ingest/columns.ts';
import { previewOf, readEntries, type Entries } from '../../formats/ingest/entries.ts';
import { filtersOf, selectRows } from '../../formats/ingest/filter.ts';
import { checkLayout } from '../../formats/ingest/check-layout.ts';
import type { Ledger } from '../../formats/ingest/ledger.ts';
import {
  detectLineList,
  identifierOf,
  isPersonal,
  lineListLayout,
  refusePersonal,
} from '../../formats/ingest/line-list.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import type { Reports } from '../../formats/ingest/reports.ts';
import { holdsPeriods } from '../../formats/ingest/roles.ts';
import { placeWord } from '../../formats/ingest/vocabulary.ts';
import { cellAt, describeRow, type Table } from '../../formats/tables/table.ts';
import type { Period } from '../../formats/values/periods.ts';
import { isMissing } from '../../formats/values/text.ts';
import { knownReports, LATEST } from '../../methods/series/as-of.ts';
import { describeColumns, describeCounts, listProblems } from './describe.ts';
import { tableOf } from './tables.ts';
import { updateSignals } from './counts.ts';
import { gatherReports, placeChanges } from './gather.ts';
import { notice, planWith, type Context, type ImportPlan, type PlanInput } from './plan.ts';

const MOST_COUNTS = 20e6;
const YEAR = 365;

const lengthOf = ({ firstDay, lastDay }: Period) => lastDay - firstDay + 1;

/** Every day, week or month from the list's first case to the day on which it is complete. */
function calendarOf(context: Context, { periods, rowsByLabel }: Entries): Period[] {
  const { where, choices } = context;
  const codes = new Set(rowsByLabel.flat().map((row) => periods!.codes[row]));
  const given = [...codes]
    .map((code) => periods!.values[code]!)
    .sort((one, other) => one.lastDay - other.lastDay);
  const [first] = given;
  if (!first) return [];
  const isMonth = (period: Period) => lengthOf(period) >= 28;
  const odd = given.find((period) =>
    isMonth(first)
      ? !isMonth(period)
      : lengthOf(period) !== lengthOf(first) || (period.lastDay - first.lastDay) % lengthOf(first) !== 0,
  );
  if (odd) {
    const [one, other] = [first, odd].map((period) => periods!.cells[periods!.values.indexOf(period)]);
    throw new Refusal(
      `${where}, column "${periods!.header}" mixes periods, such as "${one}" and "${other}". Give every case a full date.`,
    );
  }
  const { lastDay: latest } = given.at(-1)!;
  const before = given.findLast(({ lastDay }) => lastDay < latest)?.lastDay ?? latest;
  if (choices.completeUntil === undefined && latest - before > YEAR) {
    throw new Unsettled({
      step: 'columns',
      message: `${where}: the last date, ${describeDay(latest)}, is over a year after the one before it and may be mistyped. Give the date up to which the list is complete.`,
      option: `--complete-until DATE, such as ${formatDay(before)}`,
      answers: [before, latest].map((day) => ({
        label: `Complete until ${describeDay(day)}`,
        choices: { completeUntil: day },
      })),
    });
  }
  const second = given.find(({ lastDay }) => lastDay > first.lastDay);
  if (second && second.lastDay - first.lastDay > YEAR)
    notice(
      context,
      `The first date, ${describeDay(first.lastDay)}, is over a year before the next and may be mistyped. The time between them counts as zero.`,
    );
  const end = choices.completeUntil ?? latest;
  if (end < first.lastDay)
    throw new Refusal(
      `${where} has no case until ${describeDay(first.lastDay)}. Give a later date up to which it is complete.`,
    );
  const calendar: Period[] = [];
  for (let period = first; period.lastDay <= end;) {
    calendar.push(period);
    const firstDay = period.lastDay + 1;
    period = { firstDay, lastDay: isMonth(first) ? endOfMonth(firstDay) : period.lastDay + lengthOf(first) };
  }
  return calendar;
}

function zeros(place: Place, calendar: Period[]): Reports {
  return {
    place,
    firstDay: Int32Array.from(calendar, ({ firstDay }) => firstDay),
    lastDay: Int32Array.from(calendar, ({ lastDay }) => lastDay),
    values: [new Float64Array(calendar.length)],
  };
}

/** Rows that look alike are different cases unless they share an identifier too. */
function countCases(
  context: Context,
  entries: Entries,
  kept: Uint8Array,
  calendar: Period[],
  rowsByPlace: Map<Place, number[]>,
  ledger: Ledger,
): Reports[] {
  if (rowsByPlace.size * calendar.length > MOST_COUNTS) {
    throw new Refusal(
      `${context.where} would give ${counted(rowsByPlace.size, 'place')} a count for each of ${counted(calendar.length, 'date')} from ${describeDay(calendar[0].firstDay)}, past the limit of ${counted(MOST_COUNTS, 'count')}. Check its first and last dates, or choose larger places.`,
    );
  }
  const { table, periods } = entries;
  const identifier = identifierOf(table);
  const firstRows = new Int32Array(identifier?.cells.length ?? 0).fill(-1);
  const positions = new Map(calendar.map(({ lastDay }, position) => [lastDay, position]));
  const shared: [number, number][] = [];
  let late = 0;
  const reports = [...rowsByPlace].map(([place, rows]) => {
    const own = zeros(place, calendar);
    for (const row of rows.filter((row) => kept[row])) {
      const position = positions.get(valueAt(periods!, row)!.lastDay);
      if (position === undefined) {
        late++;
        continue;
      }
      const code = identifier && !isMissing(cellAt(identifier, row)) ? identifier.codes[row] : 0;
      const earlier = code ? firstRows[code] : -1;
      if (earlier >= 0 && table.columns.every(({ codes }) => codes[row] === codes[earlier])) {
        ledger.record(row, 'repeated');
        continue;
      }
      if (earlier >= 0) shared.push([earlier, row]);
      else if (code) firstRows[code] = row;
      ledger.record(row, 'used');
      own.values[0][position]++;
    }
    return own;
  });
  context.inspection.problems.push(
    ...listProblems(
      'notice',
      shared,
      ([one, other]) =>
        `${describeRow(table, other)} has the same "${identifier!.header}" as row ${table.rowNumbers[one]}, but differs from it. Both are counted.`,
    ),
  );
  if (late > 0)
    notice(
      context,
      `${counted(late, 'case')} after ${describeDay(calendar.at(-1)!.lastDay)} left out, as the list is not complete for those dates.`,
    );
  return reports;
}

/** The project's periods that have cases. */
function heldCases({ signals }: Dataset, name: string): (Period & { placeId: number; cases: number })[] {
  const stored = signals.find(({ signal }) => signal.name === name);
  return Array.from(stored?.placeIds ?? []).flatMap((placeId, index) => {
    const { firstDay, lastDay, value } = knownReports(observationsAt(stored!, index), LATEST);
    return [...value.keys()]
      .filter((at) => value[at] > 0)
      .map((at) => ({ placeId, firstDay: firstDay[at], lastDay: lastDay[at], cases: value[at] }));
  });
}

/**
 * A newer issue withdraws a case by lacking its row, which may have been a place's only one, or the list's first.
 * A list of other places, or of the latest weeks alone, lacks far more, and withdraws nothing.
 */
function withWithdrawals(
  context: Context,
  name: string,
  places: Place[],
  reports: Reports[],
  calendar: Period[],
): Reports[] {
  const held = heldCases(context.project, name).filter(({ lastDay }) => lastDay <= calendar.at(-1)!.lastDay);
  const present = new Set(reports.map(({ place }) => place.id));
  const start: Day = calendar[0].firstDay;
  const sum = (periods: typeof held) => periods.reduce((total, { cases }) => total + cases, 0);
  const lacking = held.filter(({ placeId, lastDay }) => !present.has(placeId) || lastDay < start);
  if (lacking.length === 0) return reports;
  const [count, total] = [sum(lacking), sum(held)];
  if (count > Math.max(2, 0.02 * total) || 2 * count > total || context.choices.drop?.length) {
    notice(
      context,
      `The project has ${counted(count, 'case')} from places or earlier dates that this list does not cover. They are kept.`,
    );
    return reports;
  }
  const byPlace = Map.groupBy(lacking, ({ placeId }) => placeId);
  const absent = places.filter(({ id }) => byPlace.has(id) && !present.has(id));
  const names = places.filter(({ id }) => byPlace.has(id)).map(({ name }) => name);
  notice(context, `No longer in the list, and so withdrawn: ${counted(count, 'case')} in ${listed(names)}.`);
  return [...reports, ...absent.map((place) => zeros(place, calendar))].map((own) => {
    const earlier = (byPlace.get(own.place.id) ?? []).filter(({ lastDay }) => lastDay < start);
    const longer = zeros(own.place, [...earlier, ...calendar]);
    longer.values[0].set(own.values[0], earlier.length);
    return longer;
  });
}

function countLineList(context: Context, table: Table): ImportChanges | null {
  const { choices, project, inspection } = context;
  inspection.filters = filtersOf(
    table.columns.filter((column) => !isPersonal(column) && !holdsPeriods(column)),
  );
  const roles = detectLineList(table, choices);
  inspection.columns = describeColumns(table, { roles, signals: [] });
  const { columns: filtered, kept, notices } = selectRows(table, choices.filter);
  refusePersonal(table, filtered);
  const layout = lineListLayout(table, roles, choices);
  checkLayout(table, layout, { ...choices, everyPlace: false }, inspection.knownPlaces);

  const entries = readEntries(table, layout, choices);
  const calendar = calendarOf(context, entries);
  entries.faults = entries.faults.filter(({ row }) => kept[row] || table.overlong.has(row));
  // A place with no case of the wanted kind has zeros, but one that the filter excludes has no counts at all.
  const ofPlaces = filtered.filter(
    (column) => placeWord(column) || column === roles.location || column === roles.parent,
  );
  const inside = selectRows(
    table,
    Object.fromEntries(
      Object.entries(choices.filter ?? {}).filter((_, index) => ofPlaces.includes(filtered[index])),
    ),
  ).kept;
  entries.labels.forEach((label, index) => {
    entries.rowsByLabel[index] = entries.rowsByLabel[index].filter((row) => inside[row]);
    // Spellings of one place share dates without repeating each other's counts.
    label.days = entries.rowsByLabel[index].length > 0 ? [-index] : [];
  });
  inspection.preview = previewOf({
    ...entries,
    rowsByLabel: entries.rowsByLabel.map((rows) => rows.filter((row) => kept[row])),
  });
  const { places, reports } = gatherReports(context, entries, {
    table,
    count: (rowsByPlace, ledger) => countCases(context, entries, kept, calendar, rowsByPlace, ledger),
  });
  for (const message of notices) notice(context, message);
  if (choices.completeUntil === undefined)
    notice(
      context,
      `The list is taken as complete until its last date, ${describeDay(calendar.at(-1)!.lastDay)}. If recent cases are still coming in, give an earlier date.`,
    );

  const cadence = lengthOf(calendar[0]) === 1 ? 'day' : undefined;
  const updates = updateSignals(
    { ...context, choices: { ...choices, cadence, dated: 'end' } },
    layout,
    withWithdrawals(context, layout.signals[0].name, places, reports, calendar),
  );
  const changes: ImportChanges = {
    places: placeChanges(project.places, places, new Map()),
    signals: updates
      .filter(({ observations }) => observations.size > 0)
      .map(({ signal, observations }) => ({ signal, observations })),
  };
  if (changes.places.length + changes.signals.length === 0) return null;
  const placeCount = new Set(reports.map(({ place }) => place.mergedInto ?? place.id)).size;
  inspection.summary = `${counted(inspection.rows.used, 'case')} counted. ${describeCounts(updates, placeCount)}`;
  return changes;
}

/** Counts a table with a row for each case. Only the counts go into the project. */
export async function planLineList(input: PlanInput, progress: Progress): Promise<ImportPlan> {
  const { choices, project, onRejected } = input;
  const table = await tableOf(input, progress);
  return planWith(table, choices, project, (context) => countLineList({ ...context, onRejected }, table));
}
