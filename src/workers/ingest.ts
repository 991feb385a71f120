import type { Database } from 'better-sqlite3';
import type { Dataset } from '../domain/dataset.ts';
import {
  FILE_EXTENSIONS,
  type ImportChoices,
  type ImportInspection,
  type ImportKind,
} from '../domain/ingest.ts';
import type { Progress } from '../domain/job.ts';
import { expandFolders } from '../formats/folders.ts';
import { readBoundaries } from '../main/store/read/boundaries.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readCollections } from '../main/store/read/documents.ts';
import { readMeasureRecords, readOwnScheme } from '../main/store/read/labels.ts';
import { readDocumentPlaceIds, readPlaces } from '../main/store/read/places.ts';
import { likelyKind } from './ingest/guess.ts';
import { PLANNERS } from './ingest/kinds.ts';
import type { ImportPlan } from './ingest/plan.ts';

interface ImportRequest {
  /** Absent if the project is yet to be created. */
  project?: string;
  /** Files or folders. */
  files: string[];
  choices: ImportChoices;
}

/** A place that has only documents answers to its name but not to its ISO codes, which a district may share. */
function readForImport(database: Database): Dataset {
  const documentPlaces = readDocumentPlaceIds(database);
  const places = readPlaces(database).map((place) =>
    documentPlaces.has(place.id) ? { ...place, codes: [], documentsOnly: true } : place,
  );
  return { ...readDataset(database), places };
}

export async function plan(
  { project, files, choices }: ImportRequest,
  progress: Progress,
): Promise<ImportPlan> {
  const expanded = await expandFolders(files, FILE_EXTENSIONS[choices.kind]);
  const planner = await PLANNERS[choices.kind]();
  const stored = project
    ? readProject(project, (database) => ({
        project: readForImport(database),
        boundaries: readBoundaries(database),
        ...(choices.kind === 'interventions' && {
          scheme: readCollections(database).flatMap(({ id }) => readOwnScheme(database, id) ?? []),
          recorded: readMeasureRecords(database),
        }),
      }))
    : { project: { places: [], signals: [] }, boundaries: new Map() };
  return planner({ files: expanded, choices, ...stored }, progress);
}

export async function inspect(request: ImportRequest, progress: Progress): Promise<ImportInspection> {
  return (await plan(request, progress)).inspection;
}

export async function guess({ files }: { files: string[] }): Promise<ImportKind[]> {
  const kinds: ImportKind[] = [];
  for (const path of files) kinds.push(await likelyKind(path));
  return kinds;
}
