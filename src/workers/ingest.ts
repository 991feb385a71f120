import type { Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { Dataset } from '../domain/dataset.ts';
import {
  FILE_EXTENSIONS,
  type ImportChoices,
  type ImportInspection,
  type ImportKind,
} from '../domain/ingest.ts';
import type { Progress } from '../domain/job.ts';
import { Refusal } from '../domain/refusal.ts';
import { listed } from '../domain/words.ts';
import { BYTE_ORDER_MARK, csvText, type Cell } from '../formats/exports/csv.ts';
import { expandFolders } from '../formats/folders.ts';
import { garbledQuestions } from '../formats/ingest/garbled.ts';
import { writeOutputs, type Destination } from '../formats/output-file.ts';
import type { TableOptions } from '../formats/tables/table.ts';
import { readBoundaries } from '../main/store/read/boundaries.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readCollections } from '../main/store/read/documents.ts';
import { readEarlierImports } from '../main/store/read/imports.ts';
import { readMeasureRecords, readOwnScheme } from '../main/store/read/labels.ts';
import { readDocumentPlaceIds, readPlaces } from '../main/store/read/places.ts';
import { likelyKind } from './ingest/guess.ts';
import { PLANNERS } from './ingest/kinds.ts';
import type { ImportPlan, PlanInput } from './ingest/plan.ts';
import {
  askWhoseFigures,
  earlierIssues,
  headersDigest,
  headersOf,
  likelyIssues,
  mergeChoices,
  TABLE_KINDS,
} from './ingest/remembered.ts';

interface ImportRequest {
  /** Absent if the project is yet to be created. */
  project?: string;
  /** Files or folders. */
  files: string[];
  choices: ImportChoices;
  /** Whether a newer issue of an earlier table takes that import's choices, as it does by default. */
  reuse?: boolean;
  onRejected?: PlanInput['onRejected'];
}

/** A place that has only documents answers to its name but not to its ISO codes, which a district may share. */
function readForImport(database: Database): Dataset {
  const documentPlaces = readDocumentPlaceIds(database);
  const places = readPlaces(database).map((place) =>
    documentPlaces.has(place.id) ? { ...place, codes: [], documentsOnly: true } : place,
  );
  // A file is compared with what earlier files gave, so that a repeated slip does not displace its correction.
  return { ...readDataset(database, undefined, { corrected: false }), places };
}

async function planFiles(
  { project, files, choices, onRejected }: ImportRequest,
  progress: Progress,
): Promise<ImportPlan> {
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
  const planned = await planner({ files, choices, onRejected, ...stored }, progress);
  planned.inspection.questions.unshift(...garbledQuestions(planned.inspection, choices));
  return planned;
}

/** The files, the earlier imports that they may follow, and the choices to read them with. */
export async function recall(
  { project, files: paths, choices: given, reuse = true }: ImportRequest,
  progress: Progress,
) {
  if (!TABLE_KINDS.includes(given.kind) && Object.keys(given.filter ?? {}).length > 0)
    throw new Refusal(`Only the rows of ${listed(TABLE_KINDS)} can be filtered. Import without --filter.`);
  const files = await expandFolders(paths, FILE_EXTENSIONS[given.kind]);
  const imports = project && reuse ? readProject(project, readEarlierImports) : [];
  const issues = likelyIssues(
    await earlierIssues(files, imports, given, progress),
    given,
    basename(files[0]),
  );
  const choices = issues.length > 0 ? mergeChoices(issues[0].choices, given) : given;
  return { files, issues, choices, reused: issues.at(0)?.fileNames[0] };
}

/** With the digest of a table's headers, by which its next issue will be known. */
export async function plan(
  request: ImportRequest,
  progress: Progress,
): Promise<ImportPlan & { headers?: string }> {
  const { project, choices: given, onRejected } = request;
  const { files, issues, choices, reused } = await recall(request, progress);
  const { inspection, changes } = await planFiles({ project, files, choices, onRejected }, progress).catch(
    async (error) => {
      if (!reused || !(error instanceof Refusal)) throw error;
      // The file is shown as it reads without the earlier choices, so that they can be made again.
      const { inspection } = await planFiles({ project, files, choices: given }, progress);
      const message = `The choices made for ${reused} do not fit. ${error.message}`;
      inspection.questions = [{ step: 'problems', message, option: '--no-reuse', answers: [] }];
      return {
        inspection: { ...inspection, summary: '', differences: undefined, choices: given },
        changes: null,
      };
    },
  );
  if (reused) {
    inspection.reused = reused;
    inspection.choices ??= choices;
    askWhoseFigures(inspection, issues, given);
  }
  if (!changes || inspection.questions.length > 0) return { inspection, changes: null };
  return { inspection, changes, headers: headersDigest(await headersOf(files, choices, progress)) };
}

export async function inspect(request: ImportRequest, progress: Progress): Promise<ImportInspection> {
  return (await plan(request, progress)).inspection;
}

/** Writes the rows that cannot be read, with their reasons, and returns how many there are. */
export async function saveRejected(
  { path, replace, ...request }: ImportRequest & Destination,
  progress: Progress,
): Promise<number> {
  const target = await realpath(path).catch(() => undefined);
  const sources = await expandFolders(request.files, FILE_EXTENSIONS[request.choices.kind]);
  for (const file of [...sources, request.project ?? []].flat()) {
    if ((await realpath(file)) === target)
      throw new Refusal(`${path} is in use by this import. Save the rejected rows under another name.`);
  }
  let rows: Cell[][] = [];
  await inspect({ ...request, onRejected: (found) => (rows = found) }, progress);
  if (rows.length > 1) await writeOutputs([{ path, replace, content: BYTE_ORDER_MARK + csvText(rows) }]);
  return Math.max(0, rows.length - 1);
}

/** The kind of the earlier import of which a file or folder is a newer issue, if it is one. */
export async function recognise({
  project,
  path,
  sheet,
  encoding,
}: TableOptions & {
  project?: string;
  path: string;
}): Promise<ImportKind | null> {
  const imports = project ? readProject(project, readEarlierImports) : [];
  if (imports.length === 0) return null;
  const [file] = await expandFolders([path], [...FILE_EXTENSIONS.counts, ...FILE_EXTENSIONS.documents]);
  const [issue] = await earlierIssues([file], imports, { sheet, encoding }, () => {});
  return issue?.choices.kind ?? null;
}

/** A corpus or a grid that is large is not read whole to see whether it was once imported as a table. */
const isSmallFile = (stats: Stats) => stats.isFile() && stats.size < 20e6;

/** The inspection that follows says why a file cannot be read. */
function unlessRefused(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}

export async function guess({
  project,
  files,
}: {
  project?: string;
  files: string[];
}): Promise<ImportKind[]> {
  const kinds: ImportKind[] = [];
  for (const path of files) {
    const likely = await likelyKind(path);
    const mayBeIssue =
      TABLE_KINDS.includes(likely) || (likely !== 'boundaries' && isSmallFile(await stat(path)));
    const earlier = mayBeIssue ? await recognise({ project, path }).catch(unlessRefused) : null;
    kinds.push(earlier ?? likely);
  }
  return kinds;
}
