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
import { BYTE_ORDER_MARK, csvText, type Cell } from '../formats/exports/csv.ts';
import { expandFolders } from '../formats/folders.ts';
import { writeOutputs, type Destination } from '../formats/output-file.ts';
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
  likelyIssues,
  mergeChoices,
  REISSUED_KINDS,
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
  return planner({ files, choices, onRejected, ...stored }, progress);
}

/** With the digest of a table's headers, by which its next issue will be known. */
export async function plan(
  { project, files: paths, choices: given, reuse = true, onRejected }: ImportRequest,
  progress: Progress,
): Promise<ImportPlan & { headers?: string }> {
  const files = await expandFolders(paths, FILE_EXTENSIONS[given.kind]);
  if (!REISSUED_KINDS.includes(given.kind))
    return planFiles({ project, files, choices: given, onRejected }, progress);
  const imports = project && reuse ? readProject(project, readEarlierImports) : [];
  const issues = likelyIssues(
    await earlierIssues(files, imports, given, progress),
    given,
    basename(files[0]),
  );
  const choices = issues.length > 0 ? mergeChoices(issues[0].choices, given) : given;
  const reused = issues[0]?.fileNames[0];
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
  return { inspection, changes, headers: await headersDigest(files, choices, progress) };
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
  let rows: Cell[][] | undefined;
  const { problems, rows: account } = await inspect(
    { ...request, onRejected: (found) => (rows = found) },
    progress,
  );
  rows ??= [
    ['reason'],
    ...problems.filter(({ kind }) => kind === 'rejected').map(({ message }) => [message]),
  ];
  if (account.rejected > 0) await writeOutputs([{ path, replace, content: BYTE_ORDER_MARK + csvText(rows) }]);
  return account.rejected;
}

/** The kind of the earlier import of which a file or folder is a newer issue, if it is one. */
export async function recognise({
  project,
  path,
}: {
  project?: string;
  path: string;
}): Promise<ImportKind | null> {
  const imports = project ? readProject(project, readEarlierImports) : [];
  if (imports.length === 0) return null;
  try {
    const [file] = await expandFolders([path], FILE_EXTENSIONS.counts);
    const [issue] = await earlierIssues([file], imports, {}, () => {});
    return issue?.choices.kind ?? null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** A corpus or a grid that is large is not read whole to see whether it was once imported as a table. */
const isSmallFile = (stats: Stats) => stats.isFile() && stats.size < 20e6;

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
      REISSUED_KINDS.includes(likely) || (likely !== 'boundaries' && isSmallFile(await stat(path)));
    kinds.push((mayBeIssue ? await recognise({ project, path }) : null) ?? likely);
  }
  return kinds;
}
