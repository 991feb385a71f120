import { packIndexView, type IndexView, type SpreadSeries } from '../domain/index-view.ts';
import type { Progress } from '../domain/job.ts';
import type { IndexResult, IndexSettings } from '../domain/synthetic-index.ts';
import { deliverCsv, type CsvDestination } from '../formats/exports/csv-output.ts';
import { indexCsv } from '../formats/exports/index-csv.ts';
import { deliver } from '../formats/output-file.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readResult, readRun } from '../main/store/read/runs.ts';
import { readState } from '../main/store/read/summary.ts';
import { indexFindings } from '../methods/index/findings.ts';
import { computeIndex, defaultInputs } from '../methods/index/index.ts';
import { spreadSeries } from '../methods/index/spread.ts';

interface StoredIndex {
  result: IndexResult;
  spread: SpreadSeries | null;
}

export function inputs({ project }: { project: string }) {
  return defaultInputs(readProject(project, (database) => readDataset(database)));
}

export function compute(
  input: { project: string; settings: IndexSettings; spreadSignal: string | undefined },
  progress: Progress,
): { resultJson: string; revision: number } {
  const { settings, spreadSignal: signal } = input;
  const { dataset, revision } = readProject(input.project, (database) => ({
    dataset: readDataset(database),
    revision: readState(database).revision,
  }));
  const result = computeIndex(dataset, settings, progress);
  const smooth = settings.filter === 'none' ? 1 : settings.smooth;
  const spread =
    signal && spreadSeries(dataset, { signal, origin: settings.origin, smooth, periods: result });
  const stored: StoredIndex = { result, spread: spread && spread.places > 1 ? spread : null };
  return { resultJson: JSON.stringify(stored), revision };
}

export function view({ project, runId }: { project: string; runId: number }): IndexView {
  return readProject(project, (database) => {
    const run = readRun<IndexSettings>(database, runId, 'index');
    const { result, spread } = readResult<StoredIndex>(database, runId);
    return { run, result, ...indexFindings(result, spread) };
  });
}

export function packedView(input: { project: string; runId: number }) {
  return packIndexView(view(input));
}

export async function exportIndex(
  input: CsvDestination & { project: string; runId: number; format: 'csv' | 'excel' },
) {
  const shown = view(input);
  if (input.format === 'csv') return deliverCsv(input, indexCsv(shown.result));
  const { indexWorkbook } = await import('../formats/exports/index-workbook.ts');
  return deliver(input, indexWorkbook(shown, readProject(input.project, readState)));
}
