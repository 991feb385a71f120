import {
  RECENT_DAYS,
  type Alert,
  type AlertsView,
  type DecisionsView,
  type ReproductionView,
} from '../domain/decisions.ts';
import type { PlaceLevel } from '../domain/place.ts';
import type { Step } from '../domain/step.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDecisionSettings } from '../main/store/read/decisions.ts';
import { alertsOf, describeAlerts } from '../methods/decisions/alerts.ts';
import { decisionsOf } from '../methods/decisions/decisions.ts';
import { reproductionNumbers } from '../methods/decisions/reproduction.ts';
import { seriesTable } from '../methods/series/table.ts';
import { readForecastView, readLatest } from './views.ts';

const settingsOf = (project: string, signal: string) =>
  readProject(project, (database) => readDecisionSettings(database, signal));

export function readDecisionsView(project: string, runId: number): DecisionsView {
  const forecast = readForecastView(project, runId);
  return decisionsOf(forecast, settingsOf(project, forecast.run.settings.signal));
}

export function view({ project, runId }: { project: string; runId: number }): DecisionsView {
  return readDecisionsView(project, runId);
}

export function reproduction({
  project,
  signal,
  recent,
}: {
  project: string;
  signal: string;
  recent?: boolean;
}): ReproductionView {
  return reproductionNumbers(readLatest(project, signal), settingsOf(project, signal).serialInterval, {
    recent,
  });
}

interface AlertsRequest {
  project: string;
  signal: string;
  step: Step;
  level?: PlaceLevel;
}

const tableOf = ({ project, signal, step, level }: AlertsRequest) =>
  seriesTable(readLatest(project, signal, { level }), step);

export function alerts(request: AlertsRequest & { recent?: boolean }): AlertsView {
  const table = tableOf(request);
  const first = request.recent ? table.days.findIndex((day) => day > table.days.at(-1)! - RECENT_DAYS) : 0;
  const found = alertsOf(table, { first });
  return { step: request.step, finding: describeAlerts(table, found), alerts: found };
}

export function curveAlerts(request: AlertsRequest & { placeId: number | null }): Alert[] {
  return alertsOf(tableOf(request), { only: request.placeId });
}
