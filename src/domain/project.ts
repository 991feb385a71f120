import type { CollectionSummary } from './collection.ts';
import type { Day } from './day.ts';
import { countsEvents } from './decisions.ts';
import type { ForecastSettings } from './forecast.ts';
import type { JobStatus } from './job.ts';
import type { Place } from './place.ts';
import { forecastStep, isCases, storedStep, type Signal } from './signal.ts';
import { STEP_DAYS, type Step } from './step.ts';
import type { TopicModelRecord } from './topic-views.ts';

export interface SignalSummary extends Signal {
  /** The last days of the first and the latest report. */
  firstDay: Day;
  lastDay: Day;
  /** Places as shown, after merging and leaving out, that report it. */
  placeIds: number[];
}

/** The first days of an outbreak would make too few whole weeks to see. */
export function usualStep(signal: SignalSummary): Step {
  return signal.lastDay - signal.firstDay < 4 * STEP_DAYS.week ? storedStep(signal) : forecastStep(signal);
}

/** What is shown and reported unless another is chosen: cases, or else what was last forecast, or else the first count of events. */
export function mainSignal({
  signals,
  runs,
}: Pick<ProjectSummary, 'signals' | 'runs'>): SignalSummary | undefined {
  const forecast = runs.find(({ method }) => method === 'forecast')?.settings as ForecastSettings | undefined;
  return (
    signals.find(({ name }) => isCases(name)) ??
    signals.find(({ name }) => name === forecast?.signal) ??
    signals.find(countsEvents) ??
    signals.at(0)
  );
}

export interface ImportRecord {
  id: number;
  name: string;
  kind: string;
  fileNames: string[];
  importedAt: string;
  /** What it brought, in a sentence. */
  summary: string;
}

export interface RunRecord<Settings = unknown> {
  id: number;
  method: string;
  settings: Settings;
  seed: number;
  appVersion: string;
  createdAt: string;
  /** The project's data have changed since. */
  stale: boolean;
}

export interface ProjectSummary {
  path: string;
  name: string;
  /** Rises with every change to the data that forecasts read. */
  revision: number;
  /** The data are the simulated sample. */
  simulated: boolean;
  places: Place[];
  hasBoundaries: boolean;
  signals: SignalSummary[];
  /** Each with the number of its documents that people have labelled. */
  collections: (CollectionSummary & { labelled: number })[];
  /** How many changes of measures are recorded. */
  measures: number;
  /** Newest first. */
  topicModels: TopicModelRecord[];
  imports: ImportRecord[];
  /** Newest first. */
  runs: RunRecord[];
}

export type WorkspaceEvent =
  { type: 'jobs'; jobs: JobStatus[] } | { type: 'project'; project: ProjectSummary | null };
