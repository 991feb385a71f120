import type { Dataset } from '../domain/dataset.ts';
import type { IndexView, SpreadSeries } from '../domain/index-view.ts';
import type { Progress } from '../domain/job.ts';
import type { Signal } from '../domain/signal.ts';
import type { IndexOutline, IndexSeries, IndexSettings, PackedSeries } from '../domain/synthetic-index.ts';
import { deliverCsv, type CsvDestination } from '../formats/exports/csv-output.ts';
import { indexCsv } from '../formats/exports/index-csv.ts';
import { deliver } from '../formats/output-file.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readIndexSeries } from '../main/store/read/index-series.ts';
import { readResult, readRun } from '../main/store/read/runs.ts';
import { readState } from '../main/store/read/summary.ts';
import { indexFindings } from '../methods/index/findings.ts';
import { computeIndex, defaultInputs } from '../methods/index/index.ts';
import { spreadSeries } from '../methods/index/spread.ts';

interface StoredIndex {
  result: IndexOutline;
  spread: SpreadSeries | null;
}

interface RunRequest {
  project: string;
  runId: number;
}

export function inputs({ signals }: { signals: Signal[] }) {
  return defaultInputs(signals);
}

export function load({ project }: { project: string }) {
  return readProject(project, (database) => ({
    dataset: readDataset(database),
    revision: readState(database).revision,
  }));
}

const packed = (values: (number | null)[]) => new Float64Array(values.map((value) => value ?? NaN));
const unpacked = (values: Float64Array) =>
  Array.from(values, (value) => (Number.isNaN(value) ? null : value));

/** The whole area's index, with the series of one part of the places. */
export function compute(
  { dataset, settings, ...share }: { dataset: Dataset; settings: IndexSettings; part: number; parts: number },
  progress: Progress,
): { result: IndexOutline; series: PackedSeries[] } {
  const { places, ...overall } = computeIndex(dataset, settings, progress, share);
  return {
    result: {
      ...overall,
      places: places.map(({ placeId, name, parentId }) => ({ placeId, name, parentId })),
    },
    series: places.map(({ placeId, index, low, high }) => ({
      placeId,
      index: packed(index),
      low: packed(low),
      high: packed(high),
    })),
  };
}

/** Null with one place, among which nothing can spread. */
export function spread(input: {
  dataset: Dataset;
  settings: IndexSettings;
  signal: string;
  periods: Pick<IndexOutline, 'step' | 'days'>;
}): SpreadSeries | null {
  const { origin, filter, smooth } = input.settings;
  const series = spreadSeries(input.dataset, { ...input, origin, smooth: filter === 'none' ? 1 : smooth });
  return series.places > 1 ? series : null;
}

export function view({ project, runId }: RunRequest): IndexView {
  return readProject(project, (database) => {
    const run = readRun<IndexSettings>(database, runId, 'index');
    const { result, spread } = readResult<StoredIndex>(database, runId);
    const courses = readIndexSeries(
      database,
      runId,
      'index',
      result.places.map(({ placeId }) => placeId),
    );
    const places = result.places.map((place, row) => ({ ...place, index: courses[row] }));
    return { run, result, ...indexFindings({ ...result, places }, spread) };
  });
}

export function places({ project, runId, placeIds }: RunRequest & { placeIds: number[] }): IndexSeries[] {
  return readProject(project, (database) => {
    readRun(database, runId, 'index');
    const [index, low, high] = (['index', 'low', 'high'] as const).map((field) =>
      readIndexSeries(database, runId, field, placeIds).map(unpacked),
    );
    return placeIds.map((_, row) => ({ index: index[row], low: low[row], high: high[row] }));
  });
}

export async function exportIndex(input: CsvDestination & RunRequest & { format: 'csv' | 'excel' }) {
  const { result: outline, ...shown } = view(input);
  const series = places({ ...input, placeIds: outline.places.map(({ placeId }) => placeId) });
  const result = { ...outline, places: outline.places.map((place, row) => ({ ...place, ...series[row] })) };
  if (input.format === 'csv') return deliverCsv(input, indexCsv(result));
  const { indexWorkbook } = await import('../formats/exports/index-workbook.ts');
  return deliver(input, indexWorkbook({ ...shown, result }, readProject(input.project, readState)));
}
