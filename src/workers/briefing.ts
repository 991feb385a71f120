import type { Briefing, Finding } from '../domain/briefing.ts';
import { countsEvents } from '../domain/decisions.ts';
import { USUAL_HORIZONS } from '../domain/forecast.ts';
import {
  mainSignal,
  usualStep,
  type ProjectSummary,
  type RunRecord,
  type SignalSummary,
} from '../domain/project.ts';
import { forecastStep } from '../domain/signal.ts';
import type { IndexSettings } from '../domain/synthetic-index.ts';
import type { ForecastRunSettings } from '../domain/views.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDecisionSettings } from '../main/store/read/decisions.ts';
import { readSummary } from '../main/store/read/summary.ts';
import { findReading } from '../main/store/read/topics.ts';
import { rankPlaces, type Sign } from '../methods/briefing/ranking.ts';
import {
  alertSigns,
  chanceSigns,
  indexSigns,
  measureSigns,
  reproductionSigns,
  silenceSigns,
} from '../methods/briefing/signs.ts';
import { describeRisingTopics } from '../methods/briefing/topics.ts';
import { alertsOf, describeAlerts } from '../methods/decisions/alerts.ts';
import { decisionsOf } from '../methods/decisions/decisions.ts';
import { reproductionNumbers } from '../methods/decisions/reproduction.ts';
import { seriesOverview } from '../methods/series/overview.ts';
import * as interventions from './interventions-views.ts';
import * as index from './synthetic-index.ts';
import * as topics from './topics-views.ts';
import { readForecastView, readLatest } from './views.ts';

/** What one result adds to a briefing. */
interface Part {
  finding?: Finding;
  signs?: Sign[];
  missing?: Briefing['missing'][number];
}

const runsOf = <Settings>({ runs }: ProjectSummary, wanted: string) =>
  runs.filter(({ method }) => method === wanted) as RunRecord<Settings>[];

function readReports({ path }: ProjectSummary, signal: SignalSummary) {
  const step = usualStep(signal);
  const reported = readLatest(path, signal.name);
  const overview = seriesOverview(reported, step);
  const { places, days, values, total, headline } = overview;
  const latest = new Map<number, number>();
  places.forEach(({ id }, row) => {
    const value = values.subarray(row * days.length, (row + 1) * days.length).findLast(Number.isFinite);
    if (value !== undefined) latest.set(id, value);
  });
  const parts: Part[] = [
    {
      finding: {
        subject: 'reports',
        title: 'Latest reports',
        text: headline,
        screen: 'curves',
        stale: false,
      },
      signs: silenceSigns(reported, step),
    },
  ];
  if (countsEvents(signal)) {
    const period = total.findLastIndex(Number.isFinite);
    const alerts = alertsOf(overview, { first: period });
    const { serialInterval } = readProject(path, (database) => readDecisionSettings(database, signal.name));
    const reproduction = reproductionNumbers(reported, serialInterval, { recent: true });
    parts.push(
      {
        finding: {
          subject: 'alerts',
          title: 'Alerts',
          text: describeAlerts(overview, alerts),
          screen: 'curves',
          stale: false,
        },
        signs: alertSigns(alerts, days[period]),
      },
      {
        finding: {
          subject: 'reproduction',
          title: 'Transmission',
          text: reproduction.finding,
          screen: 'decisions',
          stale: false,
        },
        signs: reproductionSigns(reproduction),
      },
    );
  }
  return {
    parts,
    latest,
    latestUnit: `${signal.name}${signal.unit && ` (${signal.unit})`} in its last known ${step}`,
  };
}

function forecastPart(summary: ProjectSummary, signal: SignalSummary): Part {
  const { name, lastDay } = signal;
  const run = runsOf<ForecastRunSettings>(summary, 'forecast').find(
    ({ settings }) => settings.signal === name,
  );
  const missing = {
    method: 'forecast',
    settings: {
      horizons: USUAL_HORIZONS[forecastStep(signal)],
      ...run?.settings,
      signal: name,
      origin: undefined,
    },
  } as const;
  if (!run) return { missing };
  const shown = readForecastView(summary.path, run.id);
  const stale = run.stale || run.settings.origin < lastDay;
  const finding: Finding = {
    subject: 'forecast',
    title: 'Forecast',
    text: shown.headline,
    screen: 'forecast',
    stale,
  };
  if (stale) return { finding, missing };
  const settings = readProject(summary.path, (database) => readDecisionSettings(database, name));
  return { finding, signs: chanceSigns(decisionsOf(shown, settings)) };
}

function indexPart(summary: ProjectSummary, { lastDay }: SignalSummary): Part {
  const run = runsOf<IndexSettings>(summary, 'index').at(0);
  const missing = { method: 'index', settings: { ...run?.settings, origin: undefined } } as const;
  if (!run) return { missing };
  const shown = index.view({ project: summary.path, runId: run.id });
  const inputs = summary.signals.filter(({ name }) =>
    run.settings.inputs.some(({ signal }) => signal === name),
  );
  const stale =
    run.stale || run.settings.origin < Math.min(lastDay, Math.max(...inputs.map((input) => input.lastDay)));
  const text = [shown.headline, shown.spreadFinding].filter(Boolean).join(' ');
  const finding: Finding = { subject: 'index', title: 'Index and spread', text, screen: 'index', stale };
  return stale ? { finding, missing } : { finding, signs: indexSigns(shown) };
}

/** From the newest model that has read dated news. */
function topicsPart({ path: project, topicModels, collections }: ProjectSummary): Part {
  for (const model of topicModels) {
    for (const collection of collections) {
      if (!readProject(project, (database) => findReading(database, model.id, collection.id))) continue;
      const shown = topics.view({ project, model, collection });
      const courses = topics.courses({ project, modelId: model.id, collectionId: collection.id });
      const text = describeRisingTopics(courses, shown.topics);
      const { stale } = shown.application!;
      if (text) return { finding: { subject: 'topics', title: 'Topics', text, screen: 'topics', stale } };
    }
  }
  return {};
}

function measuresPart(summary: ProjectSummary, timelineStale: boolean): Part {
  const run = runsOf(summary, 'interventions').at(0);
  if (!run) return {};
  const shown = interventions.view({ project: summary.path, runId: run.id });
  const stale = run.stale || timelineStale;
  return {
    finding: { subject: 'measures', title: 'Measures', text: shown.finding, screen: 'interventions', stale },
    signs: stale ? [] : measureSigns(shown),
  };
}

interface BriefingOptions {
  signal?: string;
  /** The news, labels or measures have changed since the timeline was made. */
  timelineStale?: boolean;
}

/** From the latest result of each kind. Nothing is fitted, so it is quick. */
export function readBriefing(
  project: string,
  { signal: name, timelineStale = false }: BriefingOptions = {},
): Briefing {
  const summary = readProject(project, readSummary);
  const signal = summary.signals.find((candidate) => candidate.name === name) ?? mainSignal(summary);
  const reports = signal && readReports(summary, signal);
  const parts = [
    ...(reports?.parts ?? []),
    ...(signal ? [forecastPart(summary, signal), indexPart(summary, signal)] : []),
    topicsPart(summary),
    measuresPart(summary, timelineStale),
  ];
  return {
    findings: parts.flatMap(({ finding }) => finding ?? []),
    places: rankPlaces(
      parts.flatMap(({ signs }) => signs ?? []),
      reports?.latest ?? new Map(),
    ),
    latestUnit: reports?.latestUnit ?? null,
    missing: parts.flatMap(({ missing }) => missing ?? []),
  };
}

export function view({ project, ...options }: BriefingOptions & { project: string }): Briefing {
  return readBriefing(project, options);
}
