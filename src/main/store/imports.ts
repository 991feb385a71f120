import type { Database } from 'better-sqlite3';
import type { ImportChanges, ImportChoices } from '../../domain/ingest.ts';
import type { ImportRecord } from '../../domain/project.ts';
import { staged, writeInBatches } from './batches.ts';
import { changeData } from './changes.ts';
import { recordEdits } from './import-edits.ts';
import { blobOf } from './read/blobs.ts';

export type NewImport = Pick<ImportRecord, 'name' | 'fileNames' | 'summary'> & {
  choices: ImportChoices;
  headers?: string;
};

export function writePlaces(
  database: Database,
  importId: number,
  { places }: Pick<ImportChanges, 'places'>,
  signal?: AbortSignal,
): Promise<void> {
  const addPlace = database.prepare(
    'INSERT INTO places (id, import_id, name) VALUES (?, ?, ?) ON CONFLICT (id) DO NOTHING',
  );
  const addName = database.prepare(
    'INSERT INTO place_names (place_id, import_id, kind, text) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING',
  );
  const addPopulation = database.prepare(
    'INSERT INTO populations (place_id, import_id, day, people) VALUES (?, ?, ?, ?)',
  );
  return writeInBatches(
    database,
    places,
    ({ id, name, aliases, codes, populations }) => {
      addPlace.run(id, importId, name);
      for (const alias of aliases) addName.run(id, importId, 'alias', alias);
      for (const code of codes) addName.run(id, importId, 'code', code);
      for (const { day, people } of populations) addPopulation.run(id, importId, day, people);
    },
    signal,
  );
}

async function writeSignals(
  database: Database,
  importId: number,
  { signals }: ImportChanges,
  abort?: AbortSignal,
): Promise<void> {
  const addSignal = database.prepare(
    `INSERT INTO signals (id, import_id, name, unit, kind, cadence) VALUES (@id, @importId, @name, @unit, @kind, @cadence)
     ON CONFLICT DO NOTHING`,
  );
  const addObservations = database.prepare(
    `INSERT INTO observations (signal_id, place_id, import_id, first_report, last_report, first_days, last_days, known_days, given_values)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  for (const { signal, observations } of signals) {
    addSignal.run({ ...signal, importId });
    await writeInBatches(
      database,
      observations,
      ([placeId, { firstDay, lastDay, knownDay, value }]) => {
        const blobs = [firstDay, lastDay, knownDay, value].map(blobOf);
        addObservations.run(signal.id, placeId, importId, lastDay[0], lastDay.at(-1), ...blobs);
      },
      abort,
    );
  }
}

async function writeBoundaries(
  database: Database,
  importId: number,
  { boundaries = new Map(), neighbours = [] }: ImportChanges,
  signal?: AbortSignal,
): Promise<void> {
  const addBoundary = database.prepare(
    'INSERT INTO boundaries (place_id, import_id, geometry) VALUES (?, ?, ?)',
  );
  const addPair = database.prepare(
    'INSERT INTO neighbours (place_id, neighbour_id, import_id, touching) VALUES (?, ?, ?, 1)',
  );
  await writeInBatches(
    database,
    boundaries,
    ([placeId, boundary]) => addBoundary.run(placeId, importId, JSON.stringify(boundary)),
    signal,
  );
  await writeInBatches(database, neighbours, (pair) => addPair.run(...pair, importId), signal);
}

/** Rows that are already published change only in the commit that publishes the import. */
function updateExisting(database: Database, { places, signals }: ImportChanges): void {
  const link = database.prepare('UPDATE places SET parent_id = ?, merged_into = ? WHERE id = ?');
  for (const { id, parentId, mergedInto } of places)
    if (parentId ?? mergedInto) link.run(parentId, mergedInto, id);
  const setCadence = database.prepare('UPDATE signals SET cadence = ? WHERE id = ?');
  for (const { signal } of signals) setCadence.run(signal.cadence, signal.id);
}

/** The id of a new, unpublished import. */
export function addImport(
  database: Database,
  { name, fileNames, summary, choices, headers }: NewImport,
): number {
  const { lastInsertRowid } = database
    .prepare(
      'INSERT INTO imports (name, kind, file_names, choices, headers, summary, imported_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
    )
    .run(
      name,
      choices.kind,
      JSON.stringify(fileNames),
      JSON.stringify(choices),
      headers ?? null,
      summary,
      new Date().toISOString(),
    );
  return Number(lastInsertRowid);
}

/** Stores an import whole, or not at all. `check` may throw to stop it just before it is published. */
export function writeImport(
  database: Database,
  record: NewImport,
  changes: ImportChanges,
  { signal, check }: { signal: AbortSignal; check: () => void },
): Promise<void> {
  const id = addImport(database, record);
  return staged(database, 'imports', id, {
    async write() {
      await writePlaces(database, id, changes, signal);
      await writeSignals(database, id, changes, signal);
      await writeBoundaries(database, id, changes, signal);
      const addMeasure = database.prepare(
        'INSERT INTO measures (place_id, day, label, import_id) VALUES (@placeId, @day, @label, ?)',
      );
      await writeInBatches(
        database,
        changes.measures ?? [],
        (measure) => addMeasure.run(measure, id),
        signal,
      );
    },
    publish() {
      check();
      changeData(database, () => recordEdits(database, id, () => updateExisting(database, changes)));
    },
  });
}
