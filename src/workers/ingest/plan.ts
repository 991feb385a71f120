import type { Boundary } from '../../domain/boundary.ts';
import type { Label, MeasureRecord } from '../../domain/labels.ts';
import type { Dataset } from '../../domain/dataset.ts';
import {
  IMPORT_LIMITS,
  type ImportChanges,
  type ImportChoices,
  type ImportInspection,
} from '../../domain/ingest.ts';
import type { Place, PlaceLabel, Population } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, listed } from '../../domain/words.ts';
import { describeFault, previewOf, readEntries, type Entries } from '../../formats/ingest/entries.ts';
import { filtersOf, narrowed, selectRows } from '../../formats/ingest/filter.ts';
import { kindQuestion, movementOf, settleKinds } from '../../formats/ingest/kinds.ts';
import {
  checkLayout,
  detectLayout,
  holdsEverywhere,
  ROLES,
  type Layout,
} from '../../formats/ingest/layout.ts';
import { Ledger } from '../../formats/ingest/ledger.ts';
import { lengthen } from '../../formats/ingest/lengthen.ts';
import { Unsettled } from '../../formats/ingest/questions.ts';
import { collate, findSums, type Reports } from '../../formats/ingest/reports.ts';
import { populationChanges } from '../../formats/ingest/revisions.ts';
import { commonName } from '../../formats/ingest/signals.ts';
import { separateVariables } from '../../formats/ingest/variables.ts';
import { says } from '../../formats/ingest/vocabulary.ts';
import { describeRow, describeTable, type Cell, type Table } from '../../formats/tables/table.ts';
import { matchPlaces, type PlaceMatching } from '../../methods/places/match.ts';
import {
  describeColumns,
  describeCounts,
  describeRepeats,
  listProblems,
  rejectedTable,
  withoutPopulation,
} from './describe.ts';
import { differencesOf, issueOf, updateSignal, type SignalUpdate } from './signals.ts';

export interface PlanInput {
  files: string[];
  choices: ImportChoices;
  project: Dataset;
  boundaries: Map<number, Boundary>;
  /** The user's own labels. */
  scheme?: Label[];
  recorded?: MeasureRecord[];
  /** Is given the rejected rows under their headers, each after its reason. */
  onRejected?: (rows: Cell[][]) => void;
}

export interface ImportPlan {
  inspection: ImportInspection;
  /** Null while there are questions, or if the project has it all already. */
  changes: ImportChanges | null;
}

/** What every stage works on. Each adds to the inspection, so that a question leaves the earlier stages' findings in it. */
export interface Context {
  where: string;
  choices: ImportChoices;
  project: Dataset;
  inspection: ImportInspection;
  onRejected?: PlanInput['onRejected'];
}

export function notice({ inspection }: Context, message: string): void {
  inspection.problems.push({ kind: 'notice', message });
}

function rejectRows({ choices, inspection }: Context, entries: Entries, rows: number[]): void {
  inspection.problems.push(...listProblems('rejected', rows, (row) => describeFault(entries, row)));
  if (rows.length === 0 || choices.skipBadRows) return;
  const others =
    rows.length > 1 ? ` In all, ${counted(inspection.rows.rejected, 'row')} cannot be read.` : '';
  inspection.questions.push({
    step: 'problems',
    message: `${describeFault(entries, rows[0])}${others} Correct the file, or import it without such rows.`,
    option: '--skip-bad-rows',
    answers: [{ label: 'Import without these rows', choices: { skipBadRows: true } }],
  });
}

export function matchLabels(
  { where, choices, project, inspection }: Context,
  labels: PlaceLabel[],
  sums: PlaceLabel[] = [],
): PlaceMatching {
  if (labels.length > IMPORT_LIMITS.places) {
    throw new Refusal(
      `${where} names ${counted(labels.length, 'place')}, past the limit of ${counted(IMPORT_LIMITS.places, 'place')}. Check which column holds the places.`,
    );
  }
  const matching = matchPlaces(labels, project.places, { ...choices, sums });
  inspection.places = matching.matches;
  if (matching.questions.length > 0) throw new Unsettled(...matching.questions);
  return matching;
}

/** The table as the file has it, and how its rows become reports if each is not one already. */
interface Gathering {
  table: Table;
  count?: (rowsByPlace: Map<Place, number[]>, ledger: Ledger) => Reports[];
}

/** Matches the file's places and puts each one's rows in order. */
export function gatherReports(
  context: Context,
  entries: Entries,
  gathering: Gathering,
  sums: PlaceLabel[] = [],
): { places: Place[]; reports: Reports[] } {
  const { where, inspection } = context;
  const { table, labels, rowsByLabel, faults, notes } = entries;
  const width = table.rowNumbers.length / gathering.table.rowNumbers.length || 1;
  const valued = labels.filter(({ days }) => days.length > 0);
  const matching = matchLabels(context, valued, sums);

  const ledger = new Ledger(table.rowNumbers.length, width);
  const isLeftOut = (label: PlaceLabel) => label.days.length > 0 && !matching.placeOf.has(label);
  const rejected = faults.filter(({ label }) => !isLeftOut(labels[label])).map(({ row }) => row);
  for (const row of rejected) ledger.record(row, 'rejected');
  const rowsByPlace = new Map<Place, number[]>();
  labels.forEach((label, index) => {
    const place = matching.placeOf.get(label);
    if (place) rowsByPlace.set(place, rowsByLabel[index].concat(rowsByPlace.get(place) ?? []));
  });
  const reports =
    gathering.count?.(rowsByPlace, ledger) ?? collate(entries, rowsByPlace, { ledger, wide: width > 1 });
  const found = sums.length === 0 && !gathering.count ? findSums(reports, matching.placeOf) : [];
  if (found.length > 0) return gatherReports(context, entries, gathering, found);

  inspection.rows = ledger.totals();
  rejectRows(context, entries, rejected);
  context.onRejected?.(rejectedTable(gathering.table, entries, rejected, ledger));
  inspection.problems.push(...describeRepeats(entries, rowsByPlace, ledger));
  if (entries.issued)
    notice(
      context,
      `Where a value has several dates under "${entries.issued.header}", the latest is used and the others are left out.`,
    );
  for (const message of matching.notices) notice(context, message);
  if (notes.length > 0) {
    const count = new Set(notes.map((row) => Math.floor(row / width))).size;
    notice(
      context,
      `${counted(count, 'row')} of notes, headings or totals left out, from ${describeRow(table, notes[0])}.`,
    );
  }
  const empty = labels.filter(({ days }, index) => days.length === 0 && rowsByLabel[index].length > 0);
  if (empty.length > 0)
    notice(context, `Left out for having no values: ${listed(empty.map(({ name }) => name))}.`);
  if (reports.length > 0) return { places: matching.places, reports };
  throw new Unsettled(
    inspection.questions.pop() ?? {
      step: 'places',
      message: `${where} has no values left to import. Check the columns, and the places left out.`,
      option: '',
      answers: [],
    },
  );
}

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

export function updateSignals(
  context: Context,
  { roles, signals }: Layout,
  reports: Reports[],
): SignalUpdate[] {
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

  const issue = issueOf(where, reports, choices, Boolean(roles.date && says.start(roles.date.header)));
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

/** The places that are new or changed, with only what they gain. */
export function placeChanges(
  known: Place[],
  places: Place[],
  populations: Map<Place, Population[]>,
): Place[] {
  const before = new Map(known.map((place) => [place.id, place]));
  return places.flatMap((place) => {
    const old = before.get(place.id);
    const aliases = place.aliases.slice(old?.aliases.length);
    const codes = place.codes.slice(old?.codes.length);
    const figures = populations.get(place) ?? [];
    const moved = place.parentId !== old?.parentId || place.mergedInto !== old.mergedInto;
    return moved || aliases.length + codes.length + figures.length > 0
      ? { ...place, aliases, codes, populations: figures }
      : [];
  });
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

  const updates = updateSignals(context, layout, reports);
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

/** Runs the stages of an import as far as the choices so far allow. They return null if there is nothing new. */
export function planWith(
  table: Table,
  choices: ImportChoices,
  project: Dataset,
  stages: (context: Context) => ImportChanges | null,
): ImportPlan {
  const inspection: ImportInspection = {
    fileNames: table.sources.map(({ fileName }) => fileName),
    sheets: table.sheets,
    sheet: table.sources.find(({ sheet }) => sheet !== null)?.sheet ?? null,
    columns: [],
    roles: ROLES[choices.kind] ?? [],
    preview: { headers: [], rows: [] },
    period: null,
    places: [],
    knownPlaces: project.places.filter(({ mergedInto }) => mergedInto === null).map(({ name }) => name),
    problems: [],
    rows: new Ledger(table.rowNumbers.length).totals(),
    questions: [],
    summary: '',
  };
  try {
    const changes = stages({ where: describeTable(table), choices, project, inspection });
    if (!changes) inspection.summary = 'Nothing new: the project has all of this already.';
    return { inspection, changes: inspection.questions.length > 0 ? null : changes };
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    inspection.questions.push(...error.questions);
    return { inspection, changes: null };
  }
}

/** Works out what importing a table of counts or populations would do to a project. */
export function planImport(
  table: Table,
  choices: ImportChoices,
  project: Dataset,
  onRejected?: Context['onRejected'],
): ImportPlan {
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
  inspection.problems.push(...listProblems('notice', selection.notices, String));
  return plan;
}
