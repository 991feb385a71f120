// Features of the steps from one value to the next.
import { scratch } from './buffers.ts';
import { type Calculator, decimal, type Feature, percent, single } from './calculator.ts';
import { quantileEdge } from './quantile-edge.ts';
import { meanOf, type Sample, varianceOf } from './sample.ts';

const LEVELS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const stepSpace = scratch();

const movement: Calculator = {
  features: [
    ['absolute_sum_of_changes', 'Total rise and fall of {}'],
    ['mean_abs_change', 'Average size of changes in {}'],
    ['cid_ce__normalize_False', 'Jaggedness of {}'],
    ['cid_ce__normalize_True', 'Jaggedness of {} relative to the spread'],
  ],
  fill({ values, length, deviation }, out, at) {
    let total = 0;
    let squares = 0;
    for (let index = 1; index < length; index++) {
      const step = values[index] - values[index - 1];
      total += Math.abs(step);
      squares += step * step;
    }
    out[at] = total;
    out[at + 1] = total / (length - 1);
    out[at + 2] = Math.sqrt(squares);
    out[at + 3] = deviation === 0 ? 0 : Math.sqrt(squares) / deviation;
  },
};

/** Summarises the steps that start and end between two quantiles. */
function corridor(lowLevel: number, highLevel: number): Calculator {
  const feature = (summary: string, absolute: string, phrase: string): Feature => [
    `change_quantiles__f_agg_"${summary}"__isabs_${absolute}__qh_${decimal(highLevel)}__ql_${decimal(lowLevel)}`,
    `${phrase} in {} (among values ranked ${percent(lowLevel)} to ${percent(highLevel)})`,
  ];
  return {
    features: [
      feature('mean', 'False', 'Average change'),
      feature('var', 'False', 'Variability of changes'),
      feature('mean', 'True', 'Average size of changes'),
      feature('var', 'True', 'Variability of the size of changes'),
    ],
    fill({ values, sorted, length }, out, at) {
      const low = quantileEdge(sorted, lowLevel);
      const high = quantileEdge(sorted, highLevel);
      const steps = stepSpace(length);
      let count = 0;
      // Without branches, which noisy data would make unpredictable.
      for (let index = 0, previous = 0, wasInside = 0; index < length; index++) {
        const value = values[index];
        const inside = +(value >= low) & +(value <= high);
        steps[count] = value - previous;
        count += inside & wasInside;
        wasInside = inside;
        previous = value;
      }
      if (count === 0) steps[count++] = 0;
      out[at] = meanOf(steps, 0, count);
      out[at + 1] = varianceOf(steps, 0, count);
      for (let index = 0; index < count; index++) steps[index] = Math.abs(steps[index]);
      out[at + 2] = meanOf(steps, 0, count);
      out[at + 3] = varianceOf(steps, 0, count);
    },
  };
}

function meanCurvature({ values, length }: Sample): number {
  if (length < 3) return NaN;
  return (values[length - 1] - values[length - 2] - values[1] + values[0]) / (2 * (length - 2));
}

export const CHANGES: Calculator[] = [
  single(
    'mean_change',
    'Average change in {}',
    ({ values, length }) => (values[length - 1] - values[0]) / (length - 1),
  ),
  single('mean_second_derivative_central', 'Acceleration of {}', meanCurvature),
  movement,
  ...LEVELS.flatMap((low, index) => LEVELS.slice(index + 1).map((high) => corridor(low, high))),
];
