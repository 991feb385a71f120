import { describeDay } from '../../domain/day.ts';
import type { ColumnReading, ImportChanges, ImportProblem } from '../../domain/ingest.ts';
import type { Place } from '../../domain/place.ts';
import { counted, listed } from '../../domain/words.ts';
import { CADENCE_NAMES } from '../../formats/ingest/cadence.ts';
import { valueAt } from '../../formats/ingest/columns.ts';
import type { Entries } from '../../formats/ingest/entries.ts';
import { KIND_NAMES } from '../../formats/ingest/kinds.ts';
import type { Layout } from '../../formats/ingest/layout.ts';
import type { Ledger } from '../../formats/ingest/ledger.ts';
import { mostly } from '../../formats/ingest/roles.ts';
import { cellAt, describeRow, type Cell, type Table } from '../../formats/tables/table.ts';
import { isNumber } from '../../formats/values/numbers.ts';
import { populationOfParts } from '../../methods/series/merge.ts';
import { LATEST } from '../../methods/series/as-of.ts';
import type { SignalUpdate } from './signals.ts';

export const MOST_LISTED = 200;

export function describeColumns({ columns }: Table, { roles, signals, across }: Layout): ColumnReading[] {
  const spread = new Set(across?.columns);
  return columns.map((column) => {
    const signal = spread.has(column) ? signals[0] : signals.find((signal) => signal.column === column);
    return {
      header: column.header,
      role: signal ? 'signal' : (Object.entries(roles).find(([, given]) => given === column)?.[0] ?? null),
      ...(signal && { signal: { name: signal.name, kind: signal.chosenKind ?? null } }),
      ...(spread.has(column) && { across: true }),
      numeric: mostly(column, isNumber),
      examples: column.cells.slice(1, 4).map((cell) => String(cell).slice(0, 60)),
    };
  });
}

/** The first problems of a kind, and a count of the rest. */
export function listProblems<Item>(
  kind: ImportProblem['kind'],
  items: Item[],
  describe: (item: Item) => string,
): ImportProblem[] {
  const messages = items.slice(0, MOST_LISTED).map(describe);
  if (items.length > MOST_LISTED) messages.push(`And ${counted(items.length - MOST_LISTED, 'other')}.`);
  return messages.map((message) => ({ kind, message }));
}

export function describeRepeats(
  { table, periods }: Entries,
  rowsByPlace: Map<Place, number[]>,
  ledger: Ledger,
): ImportProblem[] {
  const repeats = new Map<number, { place: Place; entry: number }>();
  for (const [place, entries] of rowsByPlace) {
    for (const entry of entries)
      if (ledger.outcomeOf(entry) === 'repeated') repeats.set(ledger.rowOf(entry), { place, entry });
  }
  return listProblems('repair', [...repeats.values()], ({ place, entry }) => {
    const when = periods ? `, ${describeDay(valueAt(periods, entry)!.lastDay)}` : '';
    return `${place.name}${when}: ${describeRow(table, entry)} repeats another row, and counts once.`;
  });
}

/** Each rejected row as the file has it, after the reasons. */
export function rejectedTable({ columns }: Table, faults: { row: number; reason: string }[]): Cell[][] {
  const rows = [...Map.groupBy(faults, ({ row }) => row)].map(([row, own]) => [
    [...new Set(own.map(({ reason }) => reason))].join(' '),
    ...columns.map((column) => cellAt(column, row)),
  ]);
  return [['reason', ...columns.map(({ header }) => header)], ...rows];
}

export function describeCounts(updates: SignalUpdate[], placeCount: number): string {
  const sum = (field: 'added' | 'revised') => updates.reduce((total, update) => total + update[field], 0);
  const [{ signal, firstDay, lastDay }] = updates;
  const signals = [...Map.groupBy(updates, (update) => update.signal.kind)].map(
    ([kind, alike]) => `${listed(alike.map((update) => update.signal.name))} as ${KIND_NAMES[kind]}`,
  );
  const revised = sum('revised') > 0 ? ` and ${counted(sum('revised'), 'revised value')}` : '';
  const dates = [...new Set([firstDay, lastDay])].map(describeDay).join(' to ');
  return `${counted(sum('added'), 'new value')}${revised} for ${counted(placeCount, 'place')}, from ${CADENCE_NAMES[signal.cadence]} reports of ${dates}: ${signals.join('; ')}.`;
}

/** The places shown with counts and without a population, once these changes are made. */
export function withoutPopulation(
  places: Place[],
  changes: ImportChanges,
  reportingIds: Set<number>,
): string[] {
  const gained = new Map(changes.places.map(({ id, populations }) => [id, populations]));
  const after = places
    .filter(({ leftOut }) => !leftOut)
    .map((place) => ({ ...place, populations: [...place.populations, ...(gained.get(place.id) ?? [])] }));
  return [...Map.groupBy(after, ({ id, mergedInto }) => mergedInto ?? id)].flatMap(([id, members]) => {
    const whole = members.find((place) => place.id === id);
    const reporting = members.filter((place) => reportingIds.has(place.id));
    return whole && reporting.length > 0 && populationOfParts(whole, members, reporting, LATEST) === undefined
      ? whole.name
      : [];
  });
}
