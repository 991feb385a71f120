import type { Day } from '../domain/day.ts';
import { forPlaces, type Forecast, type ForecastSettings } from '../domain/forecast.ts';
import { populationOn, type PlaceLevel } from '../domain/place.ts';
import { Refusal } from '../domain/refusal.ts';
import { periodEdges } from '../domain/step.ts';
import type { ForecastRunSettings, ForecastView, SeriesTable } from '../domain/views.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readDataset } from '../main/store/read/dataset.ts';
import { readForecasts, readRun } from '../main/store/read/runs.ts';
import { LATEST, viewAsOf, type SignalView } from '../methods/series/as-of.ts';
import { parentView } from '../methods/series/hierarchy.ts';
import { describeOutlook } from '../methods/series/outlook.ts';
import { seriesTable, tableEdges } from '../methods/series/table.ts';

/** A signal as it stands today. */
export function readLatest(
  project: string,
  signal: string,
  { repairs = true, level }: { repairs?: boolean; level?: PlaceLevel } = {},
): SignalView {
  const dataset = readProject(project, (database) => readDataset(database, [signal]));
  const view = viewAsOf(dataset, LATEST, { repairs }).signal(signal);
  return level === 'parent' ? parentView(view, dataset.places) : view;
}

/**
 * What was reported in the given places, in steps that meet at the origin, with the populations of that day.
 * A place merged or left out since keeps its row, with nothing known.
 */
export function readObserved(
  project: string,
  { signal, step }: ForecastSettings,
  origin: Day,
  placeIds: Iterable<number>,
): SeriesTable {
  const dataset = readProject(project, (database) => readDataset(database, [signal]));
  const latest = viewAsOf(dataset, LATEST).signal(signal);
  const seriesOf = new Map(latest.places.map((place) => [place.placeId, place]));
  const then = new Map(
    viewAsOf(dataset, origin)
      .signal(signal)
      .places.map((place) => [place.placeId, place]),
  );
  const wanted = new Set(placeIds);
  const none = new Int32Array(0);
  const places = dataset.places
    .filter(({ id }) => wanted.has(id))
    .map((place) => ({
      ...(seriesOf.get(place.id) ?? {
        firstDay: none,
        lastDay: none,
        reportDays: none,
        neighbours: [],
        value: new Float64Array(0),
      }),
      placeId: place.id,
      name: place.name,
      holdsOthers: then.get(place.id)?.holdsOthers,
      population:
        then.get(place.id)?.population ?? seriesOf.get(place.id)?.population ?? populationOn(place, origin),
    }));
  return seriesTable({ ...latest, places }, step, tableEdges(latest, step, origin));
}

export function readForecastView(project: string, runId: number, placeIds?: number[]): ForecastView {
  const [run, whole] = readProject(project, (database) => {
    const record = readRun<ForecastRunSettings>(database, runId, 'forecast');
    return [record, readForecasts(database, runId, record.settings.model)[0]] as const;
  });
  const forecast: Forecast = placeIds ? forPlaces(whole, placeIds) : whole;
  if (forecast.placeIds.length === 0) throw new Refusal('None of those places is in this forecast.');
  const observed = readObserved(project, run.settings, forecast.origin, forecast.placeIds);
  const targetDays = [...periodEdges(forecast.origin, run.settings.step, 1, forecast.horizons - 1)];
  return { run, headline: describeOutlook(forecast, observed), forecast, targetDays, observed };
}
