import { describeDay, formatDay } from '../../domain/day.ts';
import type { ImportChanges, ImportChoices } from '../../domain/ingest.ts';
import type { Progress } from '../../domain/job.ts';
import { Refusal } from '../../domain/refusal.ts';
import { WHO_SCHEME } from '../../domain/who-measures.ts';
import { counted, listed } from '../../domain/words.ts';
import type { RowSource } from '../../formats/documents/bytes.ts';
import {
  findDate,
  findLocation,
  holdsCountryCodes,
  placeDepth,
  requireChosen,
  sampleColumns,
} from '../../formats/documents/columns.ts';
import { LabelColumns } from '../../formats/documents/labels.ts';
import { readRows } from '../../formats/documents/read.ts';
import { textOf, type RowBlock } from '../../formats/documents/rows.ts';
import { recogniseTracker } from '../../formats/documents/trackers.ts';
import { columnQuestion, Unsettled } from '../../formats/ingest/questions.ts';
import { anyOf } from '../../formats/ingest/vocabulary.ts';
import { headerKey } from '../../formats/tables/table.ts';
import { isMissing } from '../../formats/values/text.ts';
import { countryNamed } from '../../methods/places/countries.ts';
import { DocumentPlaces } from '../../methods/text/places.ts';
import { DateColumn } from './documents-dates.ts';
import { LabelNames } from './documents-labels.ts';
import { startReading } from './documents.ts';
import type { ImportPlan, PlanInput } from './plan.ts';

const ROLES = ['date', 'location', 'labels'] as const;
type Columns = Partial<Record<(typeof ROLES)[number], number>>;

const saysMeasure = anyOf('labels?|measures?|interventions?|npi|category|policy|mesures?|medidas?');

function findColumns(block: RowBlock, where: string, chosen: Record<string, string>): Columns {
  const unknown = Object.keys(chosen).find((role) => !ROLES.some((known) => known === role));
  if (unknown)
    throw new Refusal(`Interventions have no "${unknown}" column. The roles are ${listed(ROLES)}.`);
  requireChosen(block, where, chosen);
  const samples = sampleColumns(block);
  const detect = {
    date: () => findDate(samples, where),
    location: () => findLocation(samples, countryNamed),
    labels() {
      const named = samples.filter(({ header }) => saysMeasure(header));
      return named.length === 1 ? named[0] : undefined;
    },
  };
  const columnOf = (role: keyof Columns) =>
    role in chosen
      ? samples.find(({ header }) => headerKey(header) === headerKey(chosen[role]))
      : detect[role]();
  return Object.fromEntries(ROLES.map((role) => [role, columnOf(role)?.index]));
}

function requireColumns(
  { headers }: RowBlock,
  where: string,
  columns: Columns,
  marked: number[],
  choices: ImportChoices,
): void {
  const lacking = [
    columns.date === undefined && ['date', 'the day of each measure'],
    columns.location === undefined && !choices.location && ['location', 'the places, or name the one place'],
    columns.labels === undefined && marked.length === 0 && ['labels', 'the kinds of measure'],
  ].find((entry) => entry !== false);
  if (lacking)
    throw new Unsettled(
      columnQuestion(`${where}: choose the column with ${lacking[1]}.`, lacking[0], headers),
    );
}

/** Reads a row for each change of a measure. A place, day and label that the project has already adds nothing. */
export async function planInterventions(input: PlanInput, progress: Progress): Promise<ImportPlan> {
  const { project, recorded } = input;
  const { sources, choices, account, places, scheme: ownLabels } = await startReading(input);
  const placeIds = new DocumentPlaces(
    project.places,
    project.places.reduce((most, { id }) => Math.max(most, id), 0) + 1,
  );
  const inspection = Object.assign(account.inspection, {
    roles: [...ROLES, 'mark'],
    preview: { headers: ['Date', 'Place', 'Measure'], rows: [] as string[][] },
  });
  // WHO's names and codes come last and so hold: renaming a collection's label must not make old records look new.
  const scheme = [...ownLabels, ...WHO_SCHEME];
  const names = new LabelNames(scheme);
  const known = new Set(recorded?.map(({ placeId, day, label }) => `${placeId} ${day} ${label}`));
  const measures: NonNullable<ImportChanges['measures']> = [];

  async function readFile(source: RowSource): Promise<void> {
    const { fileName } = source;
    const dates = new DateColumn(choices.dates, sources.length === 1);
    let columns: Columns = {};
    let labels: LabelColumns | undefined;
    for await (const block of readRows(source)) {
      if (block.rows.length === 0) continue;
      if (!labels) {
        const tracker = recogniseTracker(block.headers);
        const usual = Object.entries(tracker?.columns ?? {}).filter(([role]) =>
          ROLES.some((own) => own === role),
        );
        account.showColumns(block, {});
        columns = findColumns(block, fileName, { ...Object.fromEntries(usual), ...choices.columns });
        labels = new LabelColumns(block, { choices, scheme, tracker, columns });
        account.showColumns(block, columns, labels.marked);
        requireColumns(block, fileName, columns, labels.marked, choices);
        if (tracker) account.note(tracker.notice);
      }
      await dates.settle(block, columns.date!, fileName, () => readRows(source));
      const placeHeader = block.headers[columns.location ?? -1] ?? '';
      const ofCountries = /country/i.test(placeHeader) || !placeDepth(placeHeader);
      const hasCodes = holdsCountryCodes(block, columns.location);
      for (const row of block.rows) {
        const where = `${fileName}, row ${row.number}`;
        const [date, place] = [columns.date, columns.location].map((column = -1) =>
          textOf(row.cells[column]),
        );
        const day = dates.dayOf(date);
        const name = isMissing(place) && !(hasCodes && /^[A-Z]{2}$/.test(place)) ? choices.location : place;
        const given = labels.read(row, (message) => account.note(`${where}: ${message}.`));
        const reject = (reason: string) => account.reject(where, reason, row);
        if (row.fault) reject(row.fault);
        else if (day === undefined)
          reject(isMissing(date) ? 'it has no date' : `"${date.slice(0, 40)}" is not a day`);
        else if (!name) reject('it has no place');
        else if (!given?.length) reject('it names no measure');
        else
          addRow(
            places.count(name, ofCountries).place,
            day,
            given.map((label) => names.nameOf(label.name)),
          );
      }
    }
    if (!labels) account.noteEmptyFile(fileName);
  }

  function addRow(place: string | null, day: number, labels: string[]): void {
    if (place === null) return account.count('leftOut', 1);
    const placeId = placeIds.idOf(place);
    const before = measures.length;
    for (const label of labels) {
      const key = `${placeId} ${day} ${label}`;
      if (!known.has(key)) measures.push({ placeId, day, label });
      known.add(key);
    }
    account.count(measures.length > before ? 'used' : 'repeated', 1);
    account.cover(day);
    account.preview(() => [formatDay(day), place, labels.join('; ')]);
  }

  try {
    for (const [index, source] of sources.entries()) {
      await readFile(source);
      progress((index + 1) / sources.length);
    }
  } catch (error) {
    if (!(error instanceof Unsettled)) throw error;
    inspection.questions.push(...error.questions);
    return { inspection, changes: null };
  }
  if (names.added.size > 0)
    account.note(
      `Kept under their own names, outside WHO's 15 groups: ${listed([...names.added.values()])}.`,
    );
  account.listProblems();
  const { period, problems, fileNames } = inspection;
  if (!period) {
    const message = `No measures are left to import from ${listed(fileNames, 3)}. ${problems[0]?.message ?? 'Check the places left out.'}`;
    inspection.questions.push({ step: 'problems', message, option: '', answers: [] });
  } else if (measures.length === 0)
    inspection.summary = 'Nothing new: the project has all these measures already.';
  else {
    const distinct = (field: 'label' | 'placeId') => new Set(measures.map((measure) => measure[field])).size;
    inspection.summary = `${counted(measures.length, 'recorded measure')} of ${counted(distinct('label'), 'kind')} in ${counted(distinct('placeId'), 'place')}, dated ${describeDay(period.firstDay)} to ${describeDay(period.lastDay)}. Rows with the same place, day and kind count once.`;
  }
  return {
    inspection,
    changes: measures.length > 0 ? { places: placeIds.added, signals: [], measures } : null,
  };
}
