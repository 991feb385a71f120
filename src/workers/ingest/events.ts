import { observationsAt } from '../../domain/dataset.ts';
import { knownReports, LATEST } from '../../methods/series/as-of.ts';
import { describeDay } from '../../domain/day.ts';
import type { ImportChanges } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { storedStep } from '../../domain/signal.ts';
import { counted } from '../../domain/words.ts';
import { periodAround, periodsWithin, stepOfEvents } from '../../formats/events/calendar.ts';
import { detectEventRoles, EVENT_ROLES, type EventRoles } from '../../formats/events/layout.ts';
import { readEvents, type Events } from '../../formats/events/read.ts';
import { CADENCE_NAMES } from '../../formats/ingest/cadence.ts';
import { filtersOf, selectRows } from '../../formats/ingest/filter.ts';
import { badRowsQuestion, columnQuestion, Unsettled } from '../../formats/ingest/questions.ts';
import type { Reports } from '../../formats/ingest/reports.ts';
import { says } from '../../formats/ingest/vocabulary.ts';
import { describeRow, headerKey, type Table } from '../../formats/tables/table.ts';
import type { Period } from '../../formats/values/periods.ts';
import { Refusal } from '../../domain/refusal.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { describeColumns, listProblems, rejectedTable } from './describe.ts';
import { placeByCoordinates, placeByName, type Placing } from './events-places.ts';
import { placeChanges } from './gather.ts';
import { notice, planWith, type Context, type ImportPlan, type PlanInput } from './plan.ts';
import { tableOf } from './tables.ts';
import { refuseTooMany, signalChanges, zonesOf, type Zone } from './zonal.ts';

/** A silence longer than this is more often a mistyped year than peace. */
const LONGEST_SILENCE = 366;

function placeEvents(
  context: Context,
  table: Table,
  roles: EventRoles,
  zones: Zone[],
  rows: number[],
): Placing {
  const { where, choices } = context;
  const { latitude, longitude, location } = roles;
  if (location || (choices.location && !(latitude && zones.length > 0)))
    return placeByName(context, roles, rows, table.rowNumbers.length);
  if (!latitude || !longitude) {
    const message = `${where} has neither a column of places nor latitude and longitude. Choose the column of places.`;
    throw new Unsettled(columnQuestion(message, 'location'));
  }
  if (zones.length > 0) return placeByCoordinates(context, zones, latitude, longitude);
  throw new Refusal(
    `${where} places its events by coordinates, and the project has no boundaries. Import boundaries first.`,
  );
}

/** The periods inside each file's range, and for each dated row the position of its period among them. */
function periodsOfEvents(
  context: Context,
  { sources }: Table,
  { rows, dates }: Events,
  name: string,
): { periods: Period[]; indexOf: (row: number) => number } {
  const { where, choices, project } = context;
  const codes = [...new Set(rows.map((row) => dates.codes[row]))];
  const given = codes.map((code) => dates.values[code]!);
  const stored = project.signals.find(({ signal }) => signal.name === name)?.signal;
  const step =
    choices.cadence && choices.cadence !== 'irregular'
      ? choices.cadence
      : stepOfEvents(given, Boolean(says.week(dates.header)), stored && storedStep(stored));
  const starts = (choices.dated ?? (says.start(dates.header) && 'start')) === 'start';
  const endOf = ({ firstDay, lastDay }: Period) =>
    starts && step !== 'month' ? firstDay + STEP_DAYS[step] - 1 : lastDay;
  const anchor = endOf(given[0]);
  const own = new Map<number, Period>();
  given.forEach((date, index) => {
    const period = periodAround(endOf(date), step, anchor);
    const isWhole = date.firstDay === date.lastDay || date.firstDay === period.firstDay;
    if (!isWhole || (step !== 'month' && period.lastDay !== endOf(date))) {
      throw new Refusal(
        `${where}, column "${dates.header}": "${dates.cells[codes[index]]}" does not fit the ${CADENCE_NAMES[step]} periods of the other dates. Date every event by its day, or every one by its week or month.`,
      );
    }
    own.set(codes[index], period);
  });

  const ranges = sources.map(() => ({ firstDay: Infinity, lastDay: -Infinity }));
  let source = 0;
  for (const row of rows) {
    while (row >= sources[source + 1]?.start) source++;
    const { firstDay, lastDay } = own.get(dates.codes[row])!;
    ranges[source].firstDay = Math.min(ranges[source].firstDay, firstDay);
    ranges[source].lastDay = Math.max(ranges[source].lastDay, lastDay);
  }
  const periods = periodsWithin(
    ranges.filter(({ firstDay }) => firstDay < Infinity),
    step,
    anchor,
  );
  const days = Int32Array.from(own.values(), ({ lastDay }) => lastDay).sort();
  const silence = days.findIndex((day, index) => day - days[index - 1] > LONGEST_SILENCE);
  if (silence > 0) {
    const message = `No event lies between ${describeDay(days[silence - 1])} and ${describeDay(days[silence])}. Check both dates: within one file, such a time counts as zero.`;
    notice(context, message);
  }
  const indexByDay = new Map(periods.map(({ lastDay }, index) => [lastDay, index]));
  return { periods, indexOf: (row) => indexByDay.get(own.get(dates.codes[row])!.lastDay)! };
}

function accountForRows(context: Context, table: Table, events: Events, placing: Placing): void {
  const { where, choices, inspection } = context;
  const explain = (row: number) => `${describeRow(table, row)}: ${placing.explain(row)}.`;
  const unplaced = events.rows.filter((row) => !placing.placesOf(row));
  const outside = events.rows.filter((row) => placing.placesOf(row)?.length === 0);
  const used = events.rows.length - unplaced.length - outside.length;
  const faults = [...events.faults, ...unplaced.map((row) => ({ row, reason: explain(row) }))];
  const read = table.rowNumbers.length;
  const { repeated } = events;
  inspection.rows = {
    read,
    used,
    repeated,
    rejected: faults.length,
    leftOut: read - used - repeated - faults.length,
  };
  inspection.problems.push(...listProblems('rejected', faults, ({ reason }) => reason));
  context.onRejected?.(rejectedTable(table, faults));
  if (outside.length > 0 && inspection.places.length === 0) {
    const message = `${counted(outside.length, 'event')} outside every boundary left out.`;
    inspection.problems.push({ kind: 'notice', message }, ...listProblems('notice', outside, explain));
  }
  if (faults.length > 0 && !choices.skipBadRows)
    inspection.questions.push(badRowsQuestion(faults[0].reason, faults.length));
  if (used > 0) return;
  const message = `${where} has no event in any place of the project. Check that it is about this area, and that latitude and longitude are not swapped.`;
  throw new Unsettled(inspection.questions.pop() ?? { step: 'columns', message, option: '', answers: [] });
}

/** A file of only the revised events, or of one kind of event, would put zeros in place of the others. */
function askBeforeErasing(
  { where, choices, project, inspection }: Context,
  name: string,
  reports: Reports[],
): void {
  const stored = project.signals.find(({ signal }) => signal.name === name);
  if (!stored || choices.issued !== undefined) return;
  const byPlace = new Map(reports.map((own) => [own.place.id, own]));
  const indexByDay = new Map(Array.from(reports[0].lastDay, (day, index) => [day, index]));
  let [before, after] = [0, 0];
  stored.placeIds.forEach((id, position) => {
    const { lastDay, value } = knownReports(observationsAt(stored, position), LATEST);
    const counts = byPlace.get(id)?.values[0];
    lastDay.forEach((day, report) => {
      if (!counts || !indexByDay.has(day)) return;
      before += value[report];
      after += counts[indexByDay.get(day)!];
    });
  });
  if (2 * after >= before) return;
  inspection.questions.push({
    step: 'problems',
    message: `${where} has ${counted(after, 'event')} for dates on which the project's "${name}" has ${counted(before, 'event')}, and would replace them. If it holds other events, import it under another name or together with the earlier file. If it corrects them, give the date on which it was issued.`,
    option: '--name NAME or --issued DATE',
    answers: [{ label: 'It corrects them', choices: { issued: reports[0].lastDay.at(-1) } }],
  });
}

function planChanges(context: Context, table: Table, zones: Zone[]): ImportChanges | null {
  const { where, choices, project, inspection } = context;
  inspection.roles = [...EVENT_ROLES];
  const roles = detectEventRoles(table, choices.columns, project.places, zones.length > 0);
  inspection.columns = describeColumns(table, { roles, signals: [] });
  inspection.filters = filtersOf(table.columns.filter((column) => !Object.values(roles).includes(column)));
  const { kept, notices } = selectRows(table, choices.filter);
  for (const message of notices) notice(context, message);
  const all = readEvents(table, roles, choices);
  const events = {
    ...all,
    rows: all.rows.filter((row) => kept[row]),
    faults: all.faults.filter(({ row }) => kept[row] || table.overlong.has(row)),
  };
  const placing = placeEvents(context, table, roles, zones, events.rows);
  accountForRows(context, table, events, placing);

  const name = headerKey(choices.name ?? '') || 'events';
  const names = roles.fatalities ? [name, name === 'events' ? 'fatalities' : `${name}_fatalities`] : [name];
  // The events that a filter leaves out still show which dates the file covers.
  const { periods, indexOf } = periodsOfEvents(context, table, all, name);
  refuseTooMany(where, placing.covered.length, periods.length);
  const firstDay = Int32Array.from(periods, (period) => period.firstDay);
  const lastDay = Int32Array.from(periods, (period) => period.lastDay);
  const tallies = new Map(
    placing.covered.map((place) => [place, names.map(() => new Float64Array(periods.length))]),
  );
  let untold = 0;
  for (const row of events.rows) {
    for (const place of placing.placesOf(row) ?? []) {
      const [counts, fatalities] = tallies.get(place)!;
      counts[indexOf(row)] += events.countOf(row);
      if (!fatalities) continue;
      fatalities[indexOf(row)] += events.fatalitiesOf(row);
      if (Number.isNaN(events.fatalitiesOf(row))) untold++;
    }
  }
  if (untold > 0) {
    const message = `Fatalities are not given for ${counted(untold, 'event')}, and so are unknown for those places and dates.`;
    notice(context, message);
  }
  const reports = [...tallies].map(([place, values]) => ({ place, firstDay, lastDay, values }));
  const signals = signalChanges(
    context,
    names.map((name) => ({ name, unit: '', kind: 'new' })),
    reports,
  );
  askBeforeErasing(context, name, reports);
  const places = placeChanges(project.places, placing.places, new Map());
  return places.length + signals.length > 0 ? { places, signals } : null;
}

/** Works out what counting a list of events by place and date would add to a project. */
export async function planEvents(input: PlanInput, progress: Progress): Promise<ImportPlan> {
  const table = await tableOf(input, progress);
  return planWith(table, input.choices, input.project, (context) =>
    planChanges({ ...context, onRejected: input.onRejected }, table, zonesOf(input)),
  );
}
