import type { CovariateCheck } from '../../domain/covariates.ts';
import type { Dataset } from '../../domain/dataset.ts';
import { quantilesAt, type Forecast, type ForecastSettings } from '../../domain/forecast.ts';
import { STEP_DAYS } from '../../domain/step.ts';
import { counted } from '../../domain/words.ts';
import { seededRandom } from '../numerics/random.ts';
import { LATEST, viewAsOf } from '../series/as-of.ts';
import { blockBootstrap, blockLength } from './bootstrap.ts';
import { forecasterNamed } from './registry.ts';
import { outcomesAfter, weightedIntervalScore } from './scores.ts';

/** A smaller change in error is not worth acting on, however steady. */
const LEAST_CHANGE = 0.01;

function describeRatio(ratio: number): string {
  const percent = 100 * Math.abs(ratio - 1);
  return `${percent.toFixed(percent < 10 ? 1 : 0)}% ${ratio <= 1 ? 'smaller' : 'larger'}`;
}

function findingOf(
  { covariate, model, ratio, interval, outcome }: Omit<CovariateCheck, 'finding'>,
  origins: number,
) {
  const { title } = forecasterNamed(model);
  const change = `With it, errors were ${describeRatio(ratio)}`;
  if (!interval)
    return `It is too early to say whether ${covariate} helps ${title}. ${change}, but on only ${counted(origins, 'date')}. Compare over a longer period.`;
  const evidence = `${change} (95% interval: ${interval.map(describeRatio).join(' to ')}).`;
  return {
    helped: `Adding ${covariate} helped ${title}. ${evidence}`,
    harmed: `Adding ${covariate} made ${title} worse. ${evidence} Leave it out.`,
    unclear: `Adding ${covariate} made no clear difference to ${title}. ${evidence}`,
  }[outcome];
}

/** One check for each model of `without` that has a known outcome. Both lists are in order of origin. */
export function checkCovariate(
  dataset: Dataset,
  settings: ForecastSettings,
  { covariate, forecasts, without }: { covariate: string; forecasts: Forecast[]; without: Forecast[] },
): CovariateCheck[] {
  const view = viewAsOf(dataset, LATEST);
  return [...Map.groupBy(without, ({ model }) => model)].flatMap(([model, plain]) => {
    const losses = plain.flatMap((blind) => {
      const { origin } = blind;
      const informed = forecasts.find((other) => other.model === model && other.origin === origin)!;
      const outcomes = outcomesAfter(view, settings, origin);
      const loss = { origin, informed: 0, blind: 0, scored: 0 };
      const positions = new Map(Array.from(informed.placeIds, (placeId, place) => [placeId, place]));
      blind.placeIds.forEach((placeId, place) =>
        outcomes.get(placeId)?.forEach((observed, before) => {
          const position = positions.get(placeId);
          if (position === undefined || Number.isNaN(observed)) return;
          loss.informed += weightedIntervalScore(observed, quantilesAt(informed, position, before + 1));
          loss.blind += weightedIntervalScore(observed, quantilesAt(blind, place, before + 1));
          loss.scored++;
        }),
      );
      return loss.scored > 0 ? [loss] : [];
    });
    const origins = losses.map(({ origin }) => origin);
    const { ratio, low, high } = blockBootstrap(
      losses.map(({ informed }) => informed),
      losses.map(({ blind }) => blind),
      {
        block: blockLength(origins, settings.horizons * STEP_DAYS[settings.step]),
        random: seededRandom(settings.seed, 'covariate', covariate, model),
      },
    );
    if (losses.length === 0 || !Number.isFinite(ratio)) return [];
    const check: Omit<CovariateCheck, 'finding'> = {
      covariate,
      model,
      ratio,
      interval: Number.isFinite(high) ? [low, high] : null,
      outcome: 'unclear',
    };
    if (Math.abs(ratio - 1) >= LEAST_CHANGE && (high < 1 || low > 1))
      check.outcome = ratio < 1 ? 'helped' : 'harmed';
    return [{ ...check, finding: findingOf(check, origins.length) }];
  });
}
