import { IMPORT_LIMITS } from '../../domain/ingest.ts';
import type { Place, PlaceLabel, Population } from '../../domain/place.ts';
import { Refusal } from '../../domain/refusal.ts';
import { counted, listed } from '../../domain/words.ts';
import { describeFault, type Entries } from '../../formats/ingest/entries.ts';
import { Ledger } from '../../formats/ingest/ledger.ts';
import { badRowsQuestion, Unsettled } from '../../formats/ingest/questions.ts';
import { collate, type Reports } from '../../formats/ingest/reports.ts';
import { findSums } from '../../formats/ingest/sums.ts';
import { describeRow, type Table } from '../../formats/tables/table.ts';
import { matchPlaces, type PlaceMatching } from '../../methods/places/match.ts';
import { describeRepeats, listProblems, rejectedTable } from './describe.ts';
import { notice, type Context } from './plan.ts';

function rejectRows({ choices, inspection }: Context, entries: Entries, rows: number[]): void {
  inspection.problems.push(...listProblems('rejected', rows, (row) => describeFault(entries, row)));
  if (rows.length === 0 || choices.skipBadRows) return;
  inspection.questions.push(badRowsQuestion(describeFault(entries, rows[0]), inspection.rows.rejected));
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
  const reports = gathering.count?.(rowsByPlace, ledger) ?? collate(entries, rowsByPlace, ledger);
  const found = sums.length === 0 && !gathering.count ? findSums(reports, matching.placeOf) : [];
  if (found.length > 0) return gatherReports(context, entries, gathering, found);

  inspection.rows = ledger.totals();
  rejectRows(context, entries, rejected);
  context.onRejected?.(
    rejectedTable(
      gathering.table,
      rejected.map((entry) => ({ row: ledger.rowOf(entry), reason: describeFault(entries, entry) })),
    ),
  );
  inspection.problems.push(...describeRepeats(entries, rowsByPlace, ledger));
  if (entries.issued)
    notice(
      context,
      `Where a value has several dates under "${entries.issued.header}", the latest is used and the others are left out.`,
    );
  for (const message of matching.notices) notice(context, message);
  const unused = notes.filter((entry) => ledger.outcomeOf(entry) === 'leftOut');
  if (unused.length > 0) {
    const count = new Set(unused.map((entry) => ledger.rowOf(entry))).size;
    notice(
      context,
      `${counted(count, 'row')} of notes, headings or totals left out, from ${describeRow(table, unused[0])}.`,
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
