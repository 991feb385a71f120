import { createHash } from 'node:crypto';
import { sep } from 'node:path';
import { describeDay } from '../domain/day.ts';
import { MOST_HORIZONS, QUANTILE_LEVELS, quantilesAt, type Forecast } from '../domain/forecast.ts';
import type { Progress } from '../domain/job.ts';
import { nameKey } from '../domain/names.ts';
import { shownPlaceIds, type Place } from '../domain/place.ts';
import type { SignalSummary } from '../domain/project.ts';
import { Refusal } from '../domain/refusal.ts';
import { forecastStep, storedStep } from '../domain/signal.ts';
import { addSteps, STEP_DAYS, STEPS, type Step } from '../domain/step.ts';
import { counted, formatNumber, listed } from '../domain/words.ts';
import { expandFolders } from '../formats/folders.ts';
import { readHubFile, type HubPrediction, type Skip } from '../formats/hubverse-import.ts';
import { readProject } from '../main/store/read/connection.ts';
import { readPlaces } from '../main/store/read/places.ts';
import { FORECASTERS } from '../methods/forecast/registry.ts';
import { Gazetteer } from '../methods/places/gazetteer.ts';

const quoted = (names: string[]) =>
  listed(
    names.map((name) => `“${name}”`),
    10,
  );

/** "wk inc case" names the signal "cases". */
const isAbout = (target: string, { name }: SignalSummary) =>
  nameKey(target).includes(nameKey(name).replace(/s$/, ''));

/** The one target that can stand for the signal. Running totals cannot, since new counts are what is scored. */
function chooseTarget(
  targets: string[],
  signal: SignalSummary,
  signals: SignalSummary[],
  wanted?: string,
): string {
  const usable = targets.filter((target) => !/\b(cum|cumulative|peak)\b/i.test(target));
  if (usable.length === 0)
    throw new Refusal('These files hold no dated quantile forecasts of new counts or levels. Choose others.');
  const named = usable.filter((target) => (wanted ? target === wanted : isAbout(target, signal)));
  const isOther = (target: string) =>
    /death/i.test(target) || signals.some((other) => isAbout(target, other));
  const fitting = named.length > 0 || wanted ? named : usable.filter((target) => !isOther(target));
  if (fitting.length === 1) return fitting[0];
  throw new Refusal(
    `Which target is a forecast of ${signal.name}? The files have ${quoted(usable)}. Name the target (--target), or choose another signal (--signal).`,
  );
}

/** From the target's name, or else from how far apart one forecast's dates lie. */
function stepOf(target: string, predictions: HubPrediction[]): Step | undefined {
  const named = STEPS.find((step) =>
    target
      .toLowerCase()
      .replace(/\bwk\b/, 'week')
      .split(/[ _]/)
      .includes(step),
  );
  const ends = [
    ...new Set(
      predictions.filter(({ reference }) => reference === predictions[0].reference).map(({ end }) => end),
    ),
  ].sort((one, other) => one - other);
  const gap = Math.min(...ends.slice(1).map((end, before) => end - ends[before]));
  return named ?? STEPS.find((step) => Math.abs(gap / STEP_DAYS[step] - 1) < 0.1);
}

function placeFinder(places: Place[], signal: SignalSummary): (location: string) => number | undefined {
  const [gazetteer, shownAs, reporting] = [
    new Gazetteer(places),
    shownPlaceIds(places),
    new Set(signal.placeIds),
  ];
  const shown = (found: Place[]) =>
    [...new Set(found.flatMap(({ id }) => shownAs.get(id) ?? []))].filter((id) => reporting.has(id));
  return (location) =>
    [places.filter(({ name }) => name === location), gazetteer.named(location), gazetteer.coded(location)]
      .map(shown)
      .find((ids) => ids.length === 1)?.[0];
}

/** The horizon is the number of steps from the last period that had ended on `lastKnown`. */
function horizonOf(end: number, lastKnown: number, step: Step): number {
  let horizon = Math.floor((end - lastKnown) / STEP_DAYS[step]) - 1;
  while (addSteps(end, step, -horizon) > lastKnown) horizon++;
  return horizon;
}

type Placed = HubPrediction & { placeId: number; origin: number; horizon: number };

/** What a forecast leaves out is NaN, and is not scored. */
function assemble(parts: Placed[]): Forecast {
  const [{ model, origin }] = parts;
  const byPlace = Map.groupBy(parts, ({ placeId }) => placeId);
  const horizons = parts.reduce((most, { horizon }) => Math.max(most, horizon), 1);
  const quantiles = new Float64Array(byPlace.size * horizons * QUANTILE_LEVELS.length).fill(NaN);
  const forecast = {
    model,
    origin,
    horizons,
    placeIds: Int32Array.from(byPlace.keys()),
    quantiles,
    notes: [],
  };
  [...byPlace.values()].forEach((ofPlace, index) => {
    for (const part of ofPlace) {
      const held = quantilesAt(forecast, index, part.horizon);
      if (!Number.isNaN(held[0]) && held.some((value, level) => value !== part.quantiles[level]))
        throw new Refusal(
          `${model} has two forecasts for ${part.location} from the data of ${describeDay(origin)}. Keep one.`,
        );
      held.set(part.quantiles);
    }
  });
  return forecast;
}

export async function read(
  input: {
    project: string;
    files: string[];
    signal: SignalSummary;
    signals: SignalSummary[];
    target?: string;
  },
  progress: Progress,
) {
  const { signal } = input;
  const found = await expandFolders(input.files, ['csv', 'gz', 'parquet']);
  // A whole hub also holds observations and other tables.
  const isOutput = (path: string) => path.split(sep).includes('model-output');
  const paths = found.some(isOutput)
    ? found.filter((path) => isOutput(path) || input.files.includes(path))
    : found;
  const files = paths.filter((path) => !/\.parquet$/i.test(path));
  if (files.length === 0) throw new Refusal('Parquet files cannot be read. Save the forecasts as CSV.');
  const skipped = new Map<string, number>();
  const skip: Skip = (reason, rows) => void skipped.set(reason, (skipped.get(reason) ?? 0) + rows);
  const byFile: HubPrediction[][] = [];
  for (const path of files) progress(byFile.push(await readHubFile(path, skip)) / files.length);

  const all = byFile.flat();
  const target = chooseTarget(
    [...new Set(all.map((one) => one.target))],
    signal,
    input.signals,
    input.target,
  );
  const wanted = all.filter((one) => one.target === target);
  const step = stepOf(target, wanted) ?? forecastStep(signal);
  // FluSight's way: a horizon 0 that ends on the reference date shows that that period was not yet reported.
  const datedAhead = new Set(
    wanted.filter(({ end, reference }) => end === reference).map(({ model }) => model),
  );
  const findPlace = placeFinder(readProject(input.project, readPlaces), signal);
  const placeIds = new Map(
    [...new Set(wanted.map(({ location }) => location))].map((name) => [name, findPlace(name)]),
  );
  const unknown = [...placeIds.keys()].filter((name) => placeIds.get(name) === undefined);
  const unknownReason = `no such place in the project (${listed(unknown)})`;

  const placed: Placed[] = [];
  for (const one of all) {
    const { model, end, quantiles, rows } = one;
    const placeId = placeIds.get(one.location);
    const horizon = horizonOf(end, one.reference - Number(datedAhead.has(model)), step);
    if (one.target !== target) skip(`target “${one.target}”`, rows);
    else if (placeId === undefined) skip(unknownReason, rows);
    else if (horizon < 1) skip('a period that was already over', rows);
    else if (horizon > MOST_HORIZONS) skip(`over ${MOST_HORIZONS} steps ahead`, rows);
    else if (storedStep(signal) === 'week' && (end - signal.lastDay) % 7 !== 0)
      skip(`weeks that end on another weekday than those of ${signal.name}`, rows);
    else if (quantiles.some(Number.isNaN)) skip('not all of the 23 levels', rows);
    else if (quantiles.some((value, level) => value < quantiles[level - 1]))
      skip('quantiles out of order', rows);
    else {
      const name = FORECASTERS.some(({ name }) => name === model) ? `imported-${model}` : model;
      placed.push({ ...one, model: name, placeId, horizon, origin: addSteps(end, step, -horizon) });
    }
  }
  const notes = Array.from(skipped, ([reason, rows]) => `${counted(rows, 'row')} skipped: ${reason}.`);
  if (files.length < paths.length)
    notes.push(`${counted(paths.length - files.length, 'Parquet file')} skipped: save as CSV.`);
  if (placed.length === 0) throw new Refusal(`No forecast could be used. ${notes.join(' ')}`);

  const forecasts = [...Map.groupBy(placed, ({ model, origin }) => `${origin}/${model}`).values()].map(
    assemble,
  );
  const models = [...new Set(forecasts.map(({ model }) => model))];
  const digest = createHash('sha256');
  for (const { model, origin, placeIds, quantiles } of forecasts)
    digest.update(`${model}/${origin}`).update(placeIds).update(quantiles);
  const distinct = (key: 'origin' | 'placeId') => new Set(placed.map((one) => one[key])).size;
  const used = placed.reduce((sum, { rows }) => sum + rows, 0);
  const summary = `Imported “${target}” as forecasts of ${signal.name} by ${step}, from ${listed(models)}: ${counted(distinct('origin'), 'date')} and ${counted(distinct('placeId'), 'place')}. Rows used: ${formatNumber(used)}.`;
  return { forecasts, models, step, digest: digest.digest('hex'), summary, notes };
}
