import type { ImportChoices, ImportInspection } from '../domain/ingest.ts';
import type { Progress } from '../domain/job.ts';
import { filesVersion, readTable } from '../formats/tables/read.ts';
import type { Table } from '../formats/tables/table.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { planImport, type ImportPlan } from './ingest/plan.ts';

interface ImportRequest {
  /** Absent if the project is yet to be created. */
  project?: string;
  files: string[];
  choices: ImportChoices;
}

const KEPT_MILLISECONDS = 300_000;

/** The wizard inspects the same files after every choice, so the last table read is kept for a while. */
let kept: { key: string; table: Table } | undefined;
const expiry = setTimeout(() => (kept = undefined), KEPT_MILLISECONDS).unref();

async function tableOf(
  { files, choices: { sheet, encoding } }: ImportRequest,
  progress: Progress,
): Promise<Table> {
  const key = JSON.stringify([await filesVersion(files), sheet, encoding]);
  if (kept?.key !== key) {
    kept = undefined;
    kept = {
      key,
      table: await readTable(files, { sheet, encoding }, (fraction) => progress(0.8 * fraction)),
    };
  }
  expiry.refresh();
  return kept.table;
}

export async function plan(request: ImportRequest, progress: Progress): Promise<ImportPlan> {
  const table = await tableOf(request, progress);
  const project = request.project
    ? readProject(request.project, (database) => readDataset(database))
    : { places: [], signals: [] };
  return planImport(table, request.choices, project);
}

export async function inspect(request: ImportRequest, progress: Progress): Promise<ImportInspection> {
  return (await plan(request, progress)).inspection;
}
