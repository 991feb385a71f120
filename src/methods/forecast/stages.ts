import { observationsAt, type Dataset } from '../../domain/dataset.ts';
import type { Day } from '../../domain/day.ts';
import {
  QUANTILE_LEVELS,
  quantilesAt,
  type Forecast,
  type ForecastPlan,
  type ForecastSettings,
  type Stage,
} from '../../domain/forecast.ts';
import type { Progress } from '../../domain/job.ts';
import { shownPlaceIds } from '../../domain/place.ts';
import { isMeasurement } from '../../domain/signal.ts';
import { seededRandom } from '../numerics/random.ts';
import { viewAsOf } from '../series/as-of.ts';
import { FORECAST_STAGE, type StageContext, type StageDefinition, type StageRequest } from './forecaster.ts';
import { historyOf } from './history.ts';
import { forecasterNamed } from './registry.ts';
import { wholeAreaQuantiles } from './whole.ts';

export interface WantedForecast {
  model: string;
  origin: Day;
}

function definitionOf({ model, name }: StageRequest): StageDefinition {
  const forecaster = forecasterNamed(model);
  return name === FORECAST_STAGE ? forecaster : forecaster.stages![name];
}

/** The day of the first report known at the origin, or the origin if there is none. Far cheaper than a view. */
function firstReportDay(dataset: Dataset, signal: string, origin: Day): Day {
  const data = dataset.signals.find((candidate) => candidate.signal.name === signal);
  const shown = shownPlaceIds(dataset.places);
  let first = origin;
  data?.placeIds.forEach((placeId, index) => {
    if (!shown.has(placeId)) return;
    const { lastDay, knownDay } = observationsAt(data, index);
    for (let report = 0; lastDay[report] < first; report++)
      if (knownDay[report] <= origin) first = lastDay[report];
  });
  return first;
}

/** The stages behind the wanted forecasts, each listed once. */
export function planForecasts(
  dataset: Dataset,
  settings: ForecastSettings,
  wanted: readonly WantedForecast[],
): ForecastPlan {
  const stages = new Map<string, Stage>();
  const add = (request: StageRequest): string => {
    const { model, name, origin, part } = request;
    const key = [model, name, origin, part].join('/');
    if (stages.has(key)) return key;
    const definition = definitionOf(request);
    const earlier =
      definition.needs?.({
        settings,
        origin,
        part,
        firstDay: firstReportDay(dataset, settings.signal, origin),
      }) ?? [];
    if (earlier.some((need) => need.origin > origin)) throw new Error(`Stage ${key} asks for later data.`);
    const { cost, title = forecasterNamed(model).title, kept = false } = definition;
    stages.set(key, { ...request, key, needs: earlier.map(add), cost, title, kept, output: false });
    return key;
  };
  const outputs = wanted.map(({ model, origin }) => add({ model, name: FORECAST_STAGE, origin }));
  for (const key of outputs) stages.get(key)!.output = true;
  return { stages: [...stages.values()], outputs };
}

/** Fits and predicts, then puts places in the order of their ids, and quantiles in order and at zero or above. */
function forecastWith({ model, output }: Stage, context: StageContext): Forecast {
  const forecaster = forecasterNamed(model);
  const { places, horizons, notes } = context.history;
  const ids = places.map(({ series }) => series.placeId);
  const forecast: Forecast = {
    model: forecaster.name,
    origin: context.view.origin,
    horizons,
    placeIds: Int32Array.from(ids).sort(),
    quantiles: new Float64Array(places.length * horizons * QUANTILE_LEVELS.length),
    notes,
  };
  if (places.length === 0) return forecast;
  const prediction = forecaster.predict(forecaster.fit(context), context);
  const allNotes = [...notes, ...(prediction.notes ?? [])];
  if (prediction.quantiles.length === 0)
    return { ...forecast, placeIds: new Int32Array(), quantiles: prediction.quantiles, notes: allNotes };
  if (!prediction.quantiles.every(Number.isFinite))
    throw new Error(`The model ${forecaster.name} gave a quantile that is not a number.`);
  const predicted = { ...forecast, quantiles: prediction.quantiles.map((value) => Math.max(0, value)) };
  [...ids.keys()]
    .sort((one, other) => ids[one] - ids[other])
    .forEach((from, to) => {
      for (let horizon = 1; horizon <= horizons; horizon++)
        quantilesAt(forecast, to, horizon).set(quantilesAt(predicted, from, horizon).sort());
    });
  const { signal } = context.view.signal(context.settings.signal);
  if (output && places.length > 1 && signal.kind !== 'level' && !isMeasurement(signal))
    forecast.whole = wholeAreaQuantiles(predicted, context.history);
  return { ...forecast, notes: allNotes, explanation: prediction.explanation };
}

/** All that a stage may read. Nothing in it comes from after the stage's origin. */
export function contextOf(
  dataset: Dataset,
  settings: ForecastSettings,
  { model, name, origin, part }: StageRequest,
  inputs: unknown[],
  progress: Progress = () => {},
): StageContext {
  const view = viewAsOf(dataset, origin);
  const random = seededRandom(settings.seed, model, name, origin, part ?? '');
  return { settings, view, history: historyOf(view, settings), part, inputs, random, progress };
}

/** `inputs` are the results of `stage.needs`, in order. */
export function runStage(
  dataset: Dataset,
  settings: ForecastSettings,
  stage: Stage,
  inputs: unknown[],
  progress?: Progress,
): unknown {
  const context = contextOf(dataset, settings, stage, inputs, progress);
  return stage.name === FORECAST_STAGE ? forecastWith(stage, context) : definitionOf(stage).fit(context);
}

/** Plans and runs forecasts in this thread. */
export function computeForecasts(
  dataset: Dataset,
  settings: ForecastSettings,
  wanted: readonly WantedForecast[],
): Forecast[] {
  const { stages, outputs } = planForecasts(dataset, settings, wanted);
  const results = new Map<string, unknown>();
  for (const stage of stages) {
    const inputs = stage.needs.map((key) => results.get(key));
    results.set(stage.key, runStage(dataset, settings, stage, inputs));
  }
  return outputs.map((key) => results.get(key) as Forecast);
}
