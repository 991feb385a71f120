import type { ReportChoices } from '../domain/report.ts';
import { forecastStep } from '../domain/signal.ts';
import { situationReport } from '../formats/report/report.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readReportChoices } from '../main/store/read/report.ts';
import { readTrackRecord } from '../main/store/read/runs.ts';
import { readSummary } from '../main/store/read/summary.ts';
import { describeModels } from '../methods/forecast/registry.ts';
import { seriesOverview } from '../methods/series/overview.ts';
import { view as readTimeline } from './interventions-views.ts';
import { map } from './places.ts';
import { view as readIndex } from './synthetic-index.ts';
import { readForecastView, readLatest } from './views.ts';

interface Request extends Partial<Omit<ReportChoices, 'path'>> {
  project: string;
  /** By default the latest forecast, for all its places. */
  runId?: number;
  placeIds?: number[];
  timelineStale?: boolean;
  refusals?: string[];
}

/** The report of the results that the project holds, by default with the choices that it remembers. */
export function page({ project, runId, placeIds, timelineStale, refusals = [], ...given }: Request): string {
  const [summary, remembered] = readProject(
    project,
    (database) => [readSummary(database), readReportChoices(database)] as const,
  );
  const { sections = remembered.sections, comments = remembered.comments } = given;
  const [forecast, index, timeline] = ['forecast', 'index', 'interventions'].map((method) =>
    summary.runs.find((run) => run.method === method),
  );
  const forecastId = runId ?? forecast?.id;
  const view = forecastId === undefined ? undefined : readForecastView(project, forecastId, placeIds);
  const signal = view?.observed.signal ?? summary.signals.find(({ name }) => name === 'cases') ?? summary.signals.at(0);
  return situationReport({
    project: summary,
    sections,
    comments,
    refusals,
    view,
    model: describeModels().find(({ name }) => name === view?.forecast.model),
    overview: signal && seriesOverview(readLatest(project, signal.name), view?.observed.step ?? forecastStep(signal)),
    shapes: sections.includes('map') ? map({ project }).shapes : [],
    index: index && readIndex({ project, runId: index.id }),
    timeline: timeline && { ...readTimeline({ project, runId: timeline.id }), stale: timelineStale ?? timeline.stale },
    trackRecord: view && readProject(project, (database) => readTrackRecord(database, view.run.settings)),
  });
}
