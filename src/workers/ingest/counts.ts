import type { Dataset } from '../../domain/dataset.ts';
import type { ImportChanges, ImportChoices } from '../../domain/ingest.ts';
import type { Place } from '../../domain/place.ts';
import { counted, listed } from '../../domain/words.ts';
import { checkLayout } from '../../formats/ingest/check-layout.ts';
import { previewOf, readEntries } from '../../formats/ingest/entries.ts';
import { filledDown } from '../../formats/ingest/fill-down.ts';
import { filtersOf, narrowed, selectRows } from '../../formats/ingest/filter.ts';
import { kindQuestion, movementOf, settleKinds } from '../../formats/ingest/kinds.ts';
import { detectLayout, holdsEverywhere, type Layout } from '../../formats/ingest/layout.ts';
import { lengthen } from '../../formats/ingest/lengthen.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import type { Reports } from '../../formats/ingest/reports.ts';
import { populationChanges } from '../../formats/ingest/revisions.ts';
import { commonName } from '../../formats/ingest/signals.ts';
import { separateVariables } from '../../formats/ingest/variables.ts';
import { says } from '../../formats/ingest/vocabulary.ts';
import { datesStart } from '../../formats/ingest/week-starts.ts';
import type { Table } from '../../formats/tables/table.ts';
import { describeColumns, describeCounts, listProblems, withoutPopulation } from './describe.ts';
import { gatherReports, placeChanges } from './gather.ts';
import { checkDates } from './odd-dates.ts';
import { notice, planWith, type Context, type ImportPlan } from './plan.ts';
import { differencesOf, issueOf, updateSignal, type SignalUpdate } from './signals.ts';

/** One series as that of every place. A merged place's parts do not get it too, as they would add up. */
function giveToEveryPlace(context: Context, [only]: Reports[]): { places: Place[]; reports: Reports[] } {
  const { project, inspection } = context;
  const wholes = project.places.filter(
    ({ mergedInto, documentsOnly }) => mergedInto === null && !documentsOnly,
  );
  inspection.places = [];
  for (const row of inspection.preview.rows) row[0] = 'Every place';
  notice(context, 'The file names no places, so its values are given to every place now in the project.');
  return { places: project.places, reports: wholes.map((place) => ({ ...only, place })) };
}

/** A lone column is taken for cases whatever its heading, which must not put other figures in their place. */
function askBeforeReplacing(
  { where, choices }: Context,
  { signals, across }: Layout,
  [update]: SignalUpdate[],
): void {
  if (signals.length !== 1 || across || !update || choices.name || choices.columns?.cases) return;
  const [{ name, column }] = signals;
  const guessed = name === 'cases' && !commonName(column) && !says.anyValue(column.header);
  if (!guessed || 2 * update.revised <= update.given - update.added) return;
  throw new Unsettled({
    step: 'columns',
    message: `${where}: most numbers in "${column.header}" differ from the project's cases for the same dates. Say whether they are another signal, or replace the cases.`,
    option: '--name NAME for another signal, or --name cases',
    answers: [
      { label: 'They are another signal', choices: { name: column.header } },
      { label: 'They replace the cases', choices: { name } },
    ],
  });
}

export function updateSignals(context: Context, { signals }: Layout, reports: Reports[]): SignalUpdate[] {
  const { where, choices, project, inspection } = context;
  const stored = signals.map(({ name }) => project.signals.find(({ signal }) => signal.name === name));
  const movements = signals.map((_, number) => movementOf(reports.map(({ values }) => values[number])));
  const kinds = settleKinds(
    where,
    signals,
    movements,
    stored.map((data) => data?.signal),
  );
  for (const { signal } of inspection.columns) {
    if (signal) signal.kind = kinds[signals.findIndex(({ name }) => name === signal.name)] ?? null;
  }
  const unsettled = signals.filter((_, number) => !kinds[number] && movements[number].longest > 0);
  if (unsettled.length > 0) throw new Unsettled(kindQuestion(where, unsettled));

  const issue = issueOf(where, reports, choices);
  let id = Math.max(0, ...project.signals.map(({ signal }) => signal.id));
  const updates = signals.flatMap(({ name }, number) =>
    movements[number].longest > 0
      ? updateSignal(issue, number, { id: ++id, name, unit: '', kind: kinds[number]! }, stored[number])
      : [],
  );
  if (updates.length === 0) return updates;
  const [{ signal, firstDay, lastDay }] = updates;
  inspection.differences = differencesOf(updates);
  inspection.period = { cadence: signal.cadence, firstDay, lastDay, dated: issue.dated };
  inspection.problems.push(
    ...listProblems(
      'repair',
      updates.flatMap(({ repairs }) => repairs),
      String,
    ),
  );
  return updates;
}

function planChanges(context: Context, table: Table): ImportChanges | null {
  const { choices, project, inspection } = context;
  const given = detectLayout(table, choices, inspection.knownPlaces);
  inspection.columns = describeColumns(table, given);
  checkLayout(table, given, choices, inspection.knownPlaces);
  const { table: long, layout: lengthened } = lengthen(table, given);
  const layout = separateVariables(long, lengthened, choices, given.across !== undefined);
  if (layout.signals !== lengthened.signals) {
    for (const { name, column } of layout.signals)
      notice(context, `"${column.header}" is the signal ${name}.`);
    for (const reading of inspection.columns)
      if (reading.signal) reading.signal = { name: layout.signals[0]?.name ?? 'population', kind: null };
  }
  const entries = readEntries(long, layout, choices);
  inspection.preview = previewOf(entries);
  const gathered = gatherReports(context, entries, { table });
  const { places, reports } = holdsEverywhere(
    { ...layout, across: given.across },
    choices,
    inspection.knownPlaces,
  )
    ? giveToEveryPlace(context, gathered.reports)
    : gathered;

  const dated = choices.dated ?? (entries.periods && datesStart(table, entries.periods) ? 'start' : 'end');
  const updates = updateSignals({ ...context, choices: { ...choices, dated } }, layout, reports);
  if (updates.length > 0) checkDates(context, reports, updates[0].signal.name);
  askBeforeReplacing(context, { ...layout, across: given.across }, updates);
  const keepDates = choices.kind === 'population' && entries.periods !== undefined;
  const populations = new Map(
    layout.roles.population &&
      reports.map((own) => [own.place, populationChanges(own, own.values.at(-1)!, keepDates)]),
  );
  const changes: ImportChanges = {
    places: placeChanges(project.places, places, populations),
    signals: updates
      .filter(({ observations }) => observations.size > 0)
      .map(({ signal, observations }) => ({ signal, observations })),
  };
  if (layout.roles.population) {
    const reporting = [
      ...project.signals.map(({ placeIds }) => [...placeIds]),
      ...changes.signals.map(({ observations }) => [...observations.keys()]),
    ];
    const lacking = withoutPopulation(places, changes, new Set(reporting.flat()));
    if (lacking.length > 0)
      notice(context, `These places have counts but no population, and so no rates: ${listed(lacking, 20)}.`);
  }
  if (changes.places.length + changes.signals.length === 0) return null;
  const placeCount = new Set(reports.map(({ place }) => place.mergedInto ?? place.id)).size;
  const peopled = [...populations.values()].filter((figures) => figures.length > 0).length;
  inspection.summary = [
    updates.length > 0 && describeCounts(updates, placeCount),
    (peopled > 0 || updates.length === 0) && `Populations for ${counted(peopled, 'place')}.`,
  ]
    .filter(Boolean)
    .join(' ');
  return changes;
}

/** Works out what importing a table of counts or populations would do to a project. */
export function planImport(
  given: Table,
  choices: ImportChoices,
  project: Dataset,
  onRejected?: Context['onRejected'],
): ImportPlan {
  const { table, headers } = filledDown(given);
  const selection = selectRows(table, choices.filter);
  const kept = narrowed(table, selection);
  const plan = planWith(kept, choices, project, (context) => planChanges({ ...context, onRejected }, kept));
  const { inspection } = plan;
  const unused = (index: number) =>
    !['signal', 'date', 'population'].includes(inspection.columns[index]?.role ?? '');
  inspection.filters = filtersOf(table.columns.filter((_, index) => unused(index)));
  const excluded = table.rowNumbers.length - kept.rowNumbers.length;
  inspection.rows.read += excluded;
  inspection.rows.leftOut += excluded;
  const filled = headers.map((header) => `Empty cells under "${header}" take the label above them.`);
  inspection.problems.push(...listProblems('notice', [...filled, ...selection.notices], String));
  return plan;
}
