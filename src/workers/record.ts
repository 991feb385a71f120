import { BASELINE_MODEL } from '../domain/forecast.ts';
import type { IssuedRecord } from '../domain/record.ts';
import type { ForecastRunSettings } from '../domain/views.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readForecasts, readResult, readRuns } from '../main/store/read/runs.ts';
import { issuedRecord } from '../methods/forecast/record.ts';

export function readIssuedRecord(project: string, signal: string): IssuedRecord {
  const { dataset, stored } = readProject(project, (database) => ({
    dataset: readDataset(database, [signal]),
    stored: readRuns(database).flatMap((run) => {
      const { step, horizons, seed, ...settings } = run.settings as ForecastRunSettings;
      if (run.method !== 'forecast' || settings.signal !== signal) return [];
      return {
        runId: run.id,
        settings: { signal, step, horizons, seed },
        forecast: readForecasts(database, run.id, settings.model)[0],
        baseline: readForecasts(database, run.id, BASELINE_MODEL)[0],
        hindsight: Boolean(readResult<{ hindsight: boolean } | null>(database, run.id)?.hindsight),
      };
    }),
  }));
  return issuedRecord(dataset, signal, stored);
}

export function view({ project, signal }: { project: string; signal: string }): IssuedRecord {
  return readIssuedRecord(project, signal);
}
