import { parse } from 'node:path';
import type { Database } from 'better-sqlite3';
import { shownPlaceIds, type Place } from '../../../domain/place.ts';
import type { ImportRecord, ProjectSummary, SignalSummary } from '../../../domain/project.ts';
import { parseStored } from './blobs.ts';
import { hasBoundaries } from './boundaries.ts';
import { readSignals } from './dataset.ts';
import { readCollections } from './documents.ts';
import { countLabelled } from './labelled-count.ts';
import { countMeasures } from './labels.ts';
import { readPlaces } from './places.ts';
import { readRuns } from './runs.ts';
import { readTopicModels } from './topics.ts';

export function readState(database: Database): { revision: number; simulated: boolean } {
  const { revision, simulated } = database
    .prepare<[], { revision: number; simulated: number }>('SELECT revision, simulated FROM project')
    .get()!;
  return { revision, simulated: simulated === 1 };
}

function readSignalSummaries(database: Database, places: Place[]): SignalSummary[] {
  const shownAs = shownPlaceIds(places);
  const spans = database.prepare<[number], { placeId: number; first: number; last: number }>(
    `SELECT place_id AS placeId, min(first_report) AS first, max(last_report) AS last FROM observations
     WHERE signal_id = ? AND import_id IN published_imports GROUP BY place_id`,
  );
  return readSignals(database).flatMap((signal) => {
    const shown = spans.all(signal.id).filter(({ placeId }) => shownAs.has(placeId));
    if (shown.length === 0) return [];
    return {
      ...signal,
      firstDay: shown.reduce((day, span) => Math.min(day, span.first), Infinity),
      lastDay: shown.reduce((day, span) => Math.max(day, span.last), -Infinity),
      placeIds: [...new Set(shown.map(({ placeId }) => shownAs.get(placeId)!))],
    };
  });
}

function readImports(database: Database): ImportRecord[] {
  return database
    .prepare<[], Omit<ImportRecord, 'fileNames'> & { fileNames: string }>(
      `SELECT id, name, kind, file_names AS fileNames, imported_at AS importedAt, summary
       FROM imports WHERE published ORDER BY id`,
    )
    .all()
    .map((row) => ({ ...row, fileNames: parseStored(row.fileNames) }));
}

export function readSummary(database: Database): ProjectSummary {
  const places = readPlaces(database);
  return {
    path: database.name,
    name: parse(database.name).name,
    ...readState(database),
    places,
    hasBoundaries: hasBoundaries(database),
    signals: readSignalSummaries(database, places),
    collections: readCollections(database).map((collection) => ({
      ...collection,
      labelled: countLabelled(database, collection.id),
    })),
    measures: countMeasures(database),
    topicModels: readTopicModels(database),
    imports: readImports(database),
    runs: readRuns(database),
  };
}
