import { join } from 'node:path';
import type { DataElement, ExportFormat } from '../domain/forecast.ts';
import type { PlaceLevel } from '../domain/place.ts';
import { Refusal } from '../domain/refusal.ts';
import { REPORT_SECTIONS } from '../domain/report.ts';
import type { Step } from '../domain/step.ts';
import type { BacktestRunSettings } from '../domain/views.ts';
import { BYTE_ORDER_MARK, csvText, seriesCsv, type Cell } from '../formats/exports/csv.ts';
import { deliverCsv, type CsvDestination } from '../formats/exports/csv-output.ts';
import { dhis2DataValueSet } from '../formats/exports/dhis2.ts';
import { forecastGeoJson } from '../formats/exports/geojson.ts';
import { writeHub } from '../formats/exports/hub.ts';
import { hxlCsv } from '../formats/exports/hxl.ts';
import { spreadCsv } from '../formats/exports/index-csv.ts';
import { hubverseCsv, hubversePath } from '../formats/exports/hubverse.ts';
import { deliver, writeOutputs, type Destination } from '../formats/output-file.ts';
import { FORECASTERS } from '../methods/forecast/registry.ts';
import { readBoundaries } from '../main/store/read/boundaries.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset, readSignals } from '../main/store/read/dataset.ts';
import { readPlaces } from '../main/store/read/places.ts';
import { readForecasts, readRun } from '../main/store/read/runs.ts';
import { readState } from '../main/store/read/summary.ts';
import { spreadSeries } from '../methods/index/spread.ts';
import { LATEST } from '../methods/series/as-of.ts';
import { seriesTable } from '../methods/series/table.ts';
import { readForecastView, readLatest } from './views.ts';

export function table(input: Destination & { headers: string[]; rows: Cell[][] }) {
  return deliver(input, BYTE_ORDER_MARK + csvText([input.headers, ...input.rows]));
}

export function series(
  input: CsvDestination & {
    project: string;
    signal: string;
    step: Step;
    repairs: boolean;
    level?: PlaceLevel;
  },
) {
  const text = seriesCsv(seriesTable(readLatest(input.project, input.signal, input), input.step));
  return deliverCsv(input, text);
}

export function spread(input: CsvDestination & { project: string; signal: string; smooth: number }) {
  const dataset = readProject(input.project, (database) => readDataset(database, [input.signal]));
  return deliverCsv(input, spreadCsv(spreadSeries(dataset, { ...input, origin: LATEST })));
}

export async function forecast(
  input: Partial<Destination> & {
    project: string;
    runId: number;
    format: ExportFormat;
    rates: boolean;
    placeIds?: number[];
    dataElements: DataElement[];
  },
) {
  const { project, format, rates } = input;
  const view = readForecastView(project, input.runId, input.placeIds);
  const { signal, step, places } = view.observed;
  const { simulated } = readProject(project, readState);
  if (rates && format !== 'excel') throw new Refusal('Only the Excel workbook can be given in rates.');
  if (input.dataElements.length > 0 && format !== 'dhis2')
    throw new Refusal('Data elements are for DHIS2 only. Add --format dhis2, or leave them out.');
  const source = { view, simulated, places: readProject(project, readPlaces) };
  switch (format) {
    case 'hub':
      if (input.path === undefined)
        throw new Refusal('A hub cannot be printed. Name a folder for it with --out.');
      return writeHub({ path: input.path, replace: input.replace }, source).then(() => null);
    case 'dhis2':
      return deliver(input, dhis2DataValueSet(source, input.dataElements));
    case 'hxl':
      return deliverCsv({ ...input, forSpreadsheet: input.path !== undefined }, hxlCsv(source));
    case 'geojson':
      return deliver(input, forecastGeoJson(source, readProject(project, readBoundaries)));
    case 'hubverse':
      return deliver(input, hubverseCsv(view.forecast, signal, step, places));
    case 'excel': {
      const { forecastWorkbook } = await import('../formats/exports/workbook.ts');
      return deliver(input, forecastWorkbook(view, { rates, simulated }));
    }
    case 'report': {
      const { page } = await import('./report.ts');
      const { runId, placeIds } = input;
      return deliver(input, page({ project, runId, placeIds, sections: REPORT_SECTIONS }));
    }
  }
}

export function backtest({
  project,
  runId,
  path,
  replace,
}: Destination & { project: string; runId: number }) {
  const { settings, forecasts, places, signals } = readProject(project, (database) => ({
    settings: readRun<BacktestRunSettings>(database, runId, 'backtest').settings,
    forecasts: readForecasts(database, runId),
    places: readPlaces(database),
    signals: readSignals(database),
  }));
  const signal = signals.find(({ name }) => name === settings.signal)!;
  const outputs = forecasts
    // Imported forecasts are not ours to publish.
    .filter(({ model, placeIds }) => placeIds.length > 0 && FORECASTERS.some(({ name }) => name === model))
    .map((past) => ({
      path: join(path, ...hubversePath(past)),
      replace,
      content: () => hubverseCsv(past, signal, settings.step, places),
    }));
  return writeOutputs(outputs, { makeFolders: true });
}
