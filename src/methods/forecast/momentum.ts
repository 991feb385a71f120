import { clamp, mean } from '../numerics/summaries.ts';
import { binFeatures, fitTrees, predictTrees, type TreeModel } from '../trees/index.ts';
import { covariateFeatures } from './covariates.ts';
import { dynamicsOf, risesOf, type Dynamics } from './dynamics.ts';
import { scaleOf } from './errors.ts';
import { examplesAt, pastMoments, tableOf, type Moment } from './examples.ts';
import type { Forecaster } from './forecaster.ts';
import { expectedChange, fitGrowth, type GrowthFit } from './growth.ts';
import { maturityOf } from './history.ts';
import { changeOf, quantilesFromChanges } from './leads.ts';
import { logRate, surroundingsOf } from './surroundings.ts';

interface MomentumFit {
  /** Gives the intervals, and the median while there is too little for trees. */
  growth: GrowthFit;
  trees: TreeModel | null;
}

const MOST_MOMENTS = 1500;
const LEAST_LEAF_ROWS = 30;
/** A place's first periods have no growth to go on. */
const FIRST_TIME = 2;
const LARGEST_CHANGE = 2.5;

function featuresOf(dynamics: Dynamics, moment: Moment): number[] {
  return [
    logRate(dynamics, moment),
    ...risesOf(dynamics.courses[moment.place], moment.time).slice(0, 3),
    risesOf(dynamics.common, moment.time)[1],
    ...surroundingsOf(dynamics, moment),
  ];
}

/** Small boosted trees on growth, with no prior. They alone can learn early that a long decline does not fade. */
export const momentum: Forecaster<MomentumFit[]> = {
  name: 'momentum',
  title: 'Growth trees',
  description: 'Expects the growth or decline that has so far followed similar growth, here and next door.',
  cost: 3,

  fit(context) {
    const { history, random } = context;
    const covariatesAt = covariateFeatures(context);
    const dynamics = dynamicsOf(history);
    const fits = fitGrowth(dynamics, { longMemory: false, random });
    const moments = pastMoments(history, { most: MOST_MOMENTS, power: 0.5, random }).filter(
      ({ time }) => time >= FIRST_TIME,
    );
    return fits.map((growth) => {
      const examples = examplesAt(history, moments, growth.lead);
      if (examples.length < 2 * LEAST_LEAF_ROWS) return { growth, trees: null };
      const meanWeight = mean(examples.map(({ weight }) => weight));
      const trees = fitTrees(
        binFeatures(
          tableOf(examples.map((example) => [...featuresOf(dynamics, example), ...covariatesAt(example)])),
        ),
        examples.map((example) => clamp(changeOf(dynamics, example), -LARGEST_CHANGE, LARGEST_CHANGE)),
        { rounds: 40, depth: 3, rate: 0.1, minChildWeight: LEAST_LEAF_ROWS, rowSample: 0.7 },
        { random, weights: examples.map(({ weight }) => weight / meanWeight) },
      );
      return { growth, trees };
    });
  },

  predict(fits, context) {
    const dynamics = dynamicsOf(context.history);
    const covariatesAt = covariateFeatures(context);
    const quantiles = quantilesFromChanges(
      dynamics,
      fits.map(({ growth }) => growth.lead),
      (moment) =>
        fits.map(({ growth, trees }) => {
          const plain = expectedChange(dynamics, moment, growth);
          const learnt = trees
            ? predictTrees(trees, tableOf([[...featuresOf(dynamics, moment), ...covariatesAt(moment)]]))[0]
            : plain;
          // Trees that have seen only a rise expect it to go on for ever.
          const expected = learnt - (1 - maturityOf(context.history)) * Math.max(0, learnt - plain);
          const scale = scaleOf(dynamics, moment, growth.ahead);
          return growth.errors.map((error) => expected + scale * error);
        }),
    );
    return { quantiles, notes: dynamics.notes };
  },
};
