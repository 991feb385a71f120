import { countsEvents } from '../domain/decisions.ts';
import { mainSignal } from '../domain/project.ts';
import type { ReportChoices, ReportSection } from '../domain/report.ts';
import { forecastStep } from '../domain/signal.ts';
import { situationReport } from '../formats/report/report.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readReportChoices } from '../main/store/read/report.ts';
import { readTrackRecord } from '../main/store/read/runs.ts';
import { readSummary } from '../main/store/read/summary.ts';
import { describeModels } from '../methods/forecast/registry.ts';
import { seriesOverview } from '../methods/series/overview.ts';
import { readBriefing } from './briefing.ts';
import { alerts, readDecisionsView, reproduction } from './decisions.ts';
import { view as readTimeline } from './interventions-views.ts';
import { map } from './places.ts';
import { readIssuedRecord } from './record.ts';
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
  const signal = view?.observed.signal ?? mainSignal(summary);
  const counts = signal && {
    project,
    signal: signal.name,
    step: view?.observed.step ?? forecastStep(signal),
  };
  const lookingBack = summary.signals.some(
    ({ name, lastDay }) => name === view?.observed.signal.name && view.forecast.origin < lastDay,
  );
  const current = forecastId === forecast?.id && !placeIds && !lookingBack;
  const wants = (section: ReportSection) => current && sections.includes(section);
  const events = wants('decisions') && signal && countsEvents(signal) ? counts : undefined;
  return situationReport({
    briefing: wants('findings') ? readBriefing(project, { signal: signal?.name, timelineStale }) : undefined,
    alerts: events && alerts(events),
    reproduction: events && reproduction(events),
    decisions: view && wants('decisions') ? readDecisionsView(project, view.run.id) : undefined,
    issued: counts && wants('track-record') ? readIssuedRecord(project, counts.signal) : undefined,
    project: summary,
    sections,
    comments,
    refusals,
    view,
    model: describeModels().find(({ name }) => name === view?.forecast.model),
    overview: counts && seriesOverview(readLatest(project, counts.signal), counts.step),
    shapes: sections.includes('map') ? map({ project }).shapes : [],
    index: index && readIndex({ project, runId: index.id }),
    timeline: timeline && {
      ...readTimeline({ project, runId: timeline.id }),
      stale: timelineStale ?? timeline.stale,
    },
    trackRecord: view && readProject(project, (database) => readTrackRecord(database, view.run.settings)),
  });
}
