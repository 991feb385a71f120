import { QUANTILE_LEVELS } from '../../domain/forecast.ts';
import { mean } from '../numerics/summaries.ts';
import { binFeatures, fitQuantileTrees, predictTrees, type TreeModel } from '../trees/index.ts';
import { covariateFeatures } from './covariates.ts';
import { dynamicsOf, risesOf, type Dynamics } from './dynamics.ts';
import { scaleOf } from './errors.ts';
import { examplesAt, pastMoments, tableOf, type Moment } from './examples.ts';
import type { Forecaster } from './forecaster.ts';
import { expectedChange, fitGrowth, type GrowthFit } from './growth.ts';
import { changeOf, quantilesFromChanges } from './leads.ts';
import { surroundingsOf } from './surroundings.ts';

interface PooledFit {
  growth: GrowthFit[];
  /** Null while there is too little to learn from. */
  trees: TreeModel | null;
}

const MOST_ROWS = 6000;
const LEAST_LEAF_ROWS = 30;
/** With this many periods of history, the trees and the regression that they start from count equally. */
const HALF_TRUST_PERIODS = 80;

/** The trees learn the regression's error in units of `scale`, which are alike for all places and leads. */
function startingPoint(dynamics: Dynamics, moment: Moment, fit: GrowthFit) {
  const { place, time } = moment;
  const course = dynamics.courses[place];
  const expected = expectedChange(dynamics, moment, fit);
  const { population } = dynamics.history.places[place].series;
  const features = [
    fit.ahead,
    expected,
    course.log[time],
    population ? course.log[time] - Math.log(population) : NaN,
    course.noise[time],
    ...risesOf(course, time),
    ...risesOf(dynamics.common, time),
    ...surroundingsOf(dynamics, moment),
  ];
  const scale = scaleOf(dynamics, moment, fit.ahead);
  return { features, expected, scale, unit: scale * fit.ahead ** 0.3 };
}

/** Quantile boosted trees on all places together (after Ray and others 2024), started from a seasonal growth regression. */
export const pooled: Forecaster<PooledFit> = {
  name: 'pooled',
  title: 'Pooled trees',
  description: 'Learns from all places together what has followed similar levels, growth and times of year.',
  cost: 6,

  fit(context) {
    const { history, random, progress } = context;
    const covariatesAt = covariateFeatures(context);
    const dynamics = dynamicsOf(history);
    const growth = fitGrowth(dynamics, { longMemory: true, random });
    const moments = pastMoments(history, { most: MOST_ROWS / growth.length, power: 0.6, random });
    const rows = growth.flatMap((fit) =>
      examplesAt(history, moments, fit.lead).map((example) => {
        const { features, expected, unit } = startingPoint(dynamics, example, fit);
        return {
          features: [...features, ...covariatesAt(example)],
          error: (changeOf(dynamics, example) - expected) / unit,
          weight: example.weight,
        };
      }),
    );
    if (rows.length < 2 * LEAST_LEAF_ROWS) return { growth, trees: null };
    const meanWeight = mean(rows.map(({ weight }) => weight));
    const trees = fitQuantileTrees(
      binFeatures(tableOf(rows.map(({ features }) => features))),
      rows.map(({ error }) => error),
      QUANTILE_LEVELS,
      {
        rounds: 40,
        depth: 3,
        rate: 0.08,
        minChildWeight: Math.max(LEAST_LEAF_ROWS, 0.04 * rows.length),
        rowSample: 0.6,
        columnSample: 0.6,
      },
      { random, progress, weights: rows.map(({ weight }) => weight / meanWeight) },
    );
    return { growth, trees };
  },

  predict({ growth, trees }, context) {
    const dynamics = dynamicsOf(context.history);
    const covariatesAt = covariateFeatures(context);
    const quantiles = quantilesFromChanges(
      dynamics,
      growth.map(({ lead }) => lead),
      (moment) =>
        growth.map((fit) => {
          const start = startingPoint(dynamics, moment, fit);
          const plain = fit.errors.map((error) => start.scale * error);
          const learnt = trees
            ? predictTrees(trees, tableOf([[...start.features, ...covariatesAt(moment)]])).map(
                (error) => start.unit * error,
              )
            : plain;
          const trust = fit.periods / (fit.periods + HALF_TRUST_PERIODS);
          return plain.map((error, level) => start.expected + error + trust * (learnt[level] - error));
        }),
    );
    return { quantiles, notes: dynamics.notes };
  },
};
