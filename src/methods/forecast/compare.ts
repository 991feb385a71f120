import type { Dataset } from '../../domain/dataset.ts';
import {
  BASELINE_MODEL,
  MEDIAN_INDEX,
  QUANTILE_LEVELS,
  quantilesAt,
  type Forecast,
  type ForecastSettings,
} from '../../domain/forecast.ts';
import type { Comparison, Scores } from '../../domain/score.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { seededRandom } from '../numerics/random.ts';
import { LATEST, viewAsOf, type AsOfView } from '../series/as-of.ts';
import { blockBootstrap, blockLength } from './bootstrap.ts';
import { FORECASTERS } from './registry.ts';
import { addSharesBelow, outcomesAfter, weightedIntervalScore } from './scores.ts';
import { verdictOf } from './verdict.ts';

const [INTERVAL_50, INTERVAL_95] = [
  [0.25, 0.75],
  [0.025, 0.975],
].map((levels) => levels.map((level) => QUANTILE_LEVELS.indexOf(level)));

/** A model made elsewhere has only its name. */
export const titleOf = (model: string) => FORECASTERS.find(({ name }) => name === model)?.title ?? model;

function scoreOf(observed: number, quantiles: Float64Array) {
  const inside = ([low, high]: number[]) => Number(quantiles[low] <= observed && observed <= quantiles[high]);
  return {
    wis: weightedIntervalScore(observed, quantiles),
    error: observed - quantiles[MEDIAN_INDEX],
    inside50: inside(INTERVAL_50),
    inside95: inside(INTERVAL_95),
  };
}

/** Running totals of one model's scores. */
class Tally {
  count = 0;
  wis = 0;
  absolute = 0;
  squared = 0;
  inside50 = 0;
  inside95 = 0;

  add({ wis, error, inside50, inside95 }: ReturnType<typeof scoreOf>): void {
    this.count++;
    this.wis += wis;
    this.absolute += Math.abs(error);
    this.squared += error ** 2;
    this.inside50 += inside50;
    this.inside95 += inside95;
  }
}

/** Best first, the baseline winning a tie. `tallies` follow `models`. */
function scoresOf(models: string[], tallies: Tally[]): Scores[] {
  const baseline = tallies[models.indexOf(BASELINE_MODEL)]?.wis;
  const isBaseline = ({ model }: Scores) => Number(model === BASELINE_MODEL);
  return tallies
    .map(({ count, wis, absolute, squared, inside50, inside95 }, index) => ({
      model: models[index],
      title: titleOf(models[index]),
      count,
      wis: wis / count,
      relativeWis: baseline ? wis / baseline : null,
      mae: absolute / count,
      rmse: Math.sqrt(squared / count),
      coverage50: inside50 / count,
      coverage95: inside95 / count,
    }))
    .filter(({ count }) => count > 0)
    .sort((one, other) => one.wis - other.wis || isBaseline(other) - isBaseline(one));
}

/** Scores forecasts against the latest data, on the origins, places and horizons that every model forecast. */
export function compareForecasts(
  dataset: Dataset,
  settings: ForecastSettings,
  forecasts: readonly Forecast[],
): Comparison {
  return compareInView(viewAsOf(dataset, LATEST), settings, forecasts);
}

export function compareInView(
  view: AsOfView,
  settings: ForecastSettings,
  forecasts: readonly Forecast[],
): Comparison {
  const { places } = view.signal(settings.signal);
  const models = [...new Set(forecasts.map(({ model }) => model))];
  const newTallies = () => models.map(() => new Tally());
  const total = newTallies();
  const horizonTallies = Array.from({ length: settings.horizons }, newTallies);
  const placeTallies = new Map(places.map(({ placeId }) => [placeId, newTallies()]));
  const originTallies = new Map<number, Tally[]>();
  const sharesBelow = models.map(() => new Float64Array(QUANTILE_LEVELS.length));

  for (const [origin, issued] of Map.groupBy(forecasts, (forecast) => forecast.origin)) {
    const rivals = models.flatMap((model) => issued.find((forecast) => forecast.model === model) ?? []);
    if (rivals.length < models.length) continue;
    const positions = rivals.map(({ placeIds }) => new Map(Array.from(placeIds, (id, index) => [id, index])));
    for (const [placeId, outcomes] of outcomesAfter(view, settings, origin)) {
      if (!positions.every((position) => position.has(placeId))) continue;
      outcomes.forEach((observed, before) => {
        if (Number.isNaN(observed) || rivals.some(({ horizons }) => horizons <= before)) return;
        const given = rivals.map((forecast, model) =>
          quantilesAt(forecast, positions[model].get(placeId)!, before + 1),
        );
        if (given.some((quantiles) => Number.isNaN(quantiles[0]))) return;
        if (!originTallies.has(origin)) originTallies.set(origin, newTallies());
        const groups = [
          total,
          originTallies.get(origin)!,
          horizonTallies[before],
          placeTallies.get(placeId)!,
        ];
        given.forEach((quantiles, model) => {
          addSharesBelow(sharesBelow[model], observed, quantiles);
          const score = scoreOf(observed, quantiles);
          for (const tallies of groups) tallies[model].add(score);
        });
      });
    }
  }

  const overall = scoresOf(models, total);
  const origins = [...originTallies.keys()].sort((one, other) => one - other);
  const scoredHorizons = horizonTallies.findLastIndex(([tally]) => tally?.count > 0) + 1;
  const block = blockLength(origins, scoredHorizons * STEP_DAYS[settings.step]);
  const lossesOf = (model: string) =>
    origins.map((origin) => originTallies.get(origin)![models.indexOf(model)].wis);
  const ranked = overall.map(({ model }) => model);
  const margins = ranked
    .flatMap((model, rank) =>
      ranked
        .filter(
          (against, other) =>
            model !== BASELINE_MODEL && (against === BASELINE_MODEL || (rank === 0 && other === 1)),
        )
        .map((against) => ({
          model,
          against,
          ...blockBootstrap(lossesOf(model), lossesOf(against), {
            block,
            random: seededRandom(settings.seed, 'bootstrap'),
          }),
        })),
    )
    .filter(({ high }) => Number.isFinite(high));
  const evidence = { originCount: origins.length, block, margins };
  const latest = forecasts.reduce((day, { origin }) => Math.max(day, origin), -Infinity);
  const last = forecasts.filter(({ origin }) => origin === latest);
  const absent =
    last.some(({ placeIds }) => placeIds.length > 0) && last.find(({ placeIds }) => placeIds.length === 0);
  return {
    verdict: verdictOf(
      { overall, ...evidence },
      absent ? { title: titleOf(absent.model), notes: absent.notes } : undefined,
    ),
    ...evidence,
    calibration: overall.map(({ model, title, count }) => ({
      model,
      title,
      points: QUANTILE_LEVELS.map((nominal, level) => ({
        nominal,
        observed: sharesBelow[models.indexOf(model)][level] / count,
      })),
    })),
    bestModel: overall[0]?.model ?? null,
    overall,
    byHorizon: horizonTallies.flatMap((tallies, before) =>
      scoresOf(models, tallies).map((scores) => ({ ...scores, horizon: before + 1 })),
    ),
    byPlace: places.flatMap(({ placeId, name }) =>
      scoresOf(models, placeTallies.get(placeId)!).map((scores) => ({ ...scores, placeId, location: name })),
    ),
  };
}
