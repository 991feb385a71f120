import { covarianceOf, dot, symmetricEigen } from '../../numerics/linear-algebra.ts';
import { mean, sum } from '../../numerics/summaries.ts';
import type { Member, Panel } from '../member.ts';
import { whitening } from './components.ts';
import {
  combine,
  EVERY_TRANSFORMATION,
  multiply,
  project,
  projectionMember,
  type Weights,
} from './projection.ts';
import { rollingMember } from './rolling.ts';

const MOST_STEPS = 50;
const TOLERANCE = 1e-6;
/** Whitening would raise a weaker direction, mostly noise, to the size of the epidemic. */
const LEAST_SHARE = 0.05;

/** The contrast's derivative g and g′ over a series: g replaces it, and the mean of g′ is returned. */
type Contrast = (series: Float64Array) => number;

const logCosh: Contrast = (series) => {
  let slope = 0;
  for (let at = 0; at < series.length; at++) {
    // tanh, by way of the faster exp.
    series[at] = 1 - 2 / (Math.exp(2 * series[at]) + 1);
    slope += 1 - series[at] * series[at];
  }
  return slope / series.length;
};

const kurtosis: Contrast = (series) => {
  for (let at = 0; at < series.length; at++) series[at] *= series[at] * series[at];
  return 3;
};

/** (W W′)^−½ W, or nothing if the rows are dependent. */
function orthonormalise(rows: number[][]): number[][] | undefined {
  const { values, vectors } = symmetricEigen(rows.map((row) => multiply(rows, row)));
  if (!(values[values.length - 1] > 1e-12 * values[0])) return undefined;
  const axes = vectors.map((vector) => combine(vector, rows));
  return rows.map((_, row) =>
    combine(
      vectors.map((vector, at) => vector[row] / Math.sqrt(values[at])),
      axes,
    ),
  );
}

/** Symmetric FastICA (Hyvärinen 1999), w ← E[z g(w·z)] − E[g′(w·z)] w, started at the principal components. */
function unmix(white: Panel, contrast: Contrast): number[][] {
  let rows = white.map((_, row) => white.map((_, at): number => (at === row ? 1 : 0)));
  const source = new Float64Array(white[0].length);
  for (let step = 0; step < MOST_STEPS && white.length > 1; step++) {
    const next = orthonormalise(
      rows.map((row) => {
        const slope = contrast(project(row, white, source));
        return white.map((series, at) => dot(series, source) / source.length - slope * row[at]);
      }),
    );
    if (!next) break;
    const settled = next.every((row, at) => 1 - Math.abs(dot(row, rows[at])) < TOLERANCE);
    rows = next;
    if (settled) break;
  }
  return rows;
}

/** The component that explains most covariance between different signals, Σ |aᵢ aⱼ| over i ≠ j. */
function sharedComponent(panel: Panel, covariance: number[][], most: number, contrast: Contrast): Weights {
  const axes = whitening(covariance, LEAST_SHARE).slice(0, most);
  const white = axes.map((axis) => {
    const series = project(axis, panel);
    const centre = mean(series);
    for (let at = 0; at < series.length; at++) series[at] -= centre;
    return series;
  });
  const components = unmix(white, contrast).map((row) => combine(row, axes));
  const shares = components.map((weights) => {
    const loadings = multiply(covariance, weights);
    return sum(loadings.map(Math.abs)) ** 2 - dot(loadings, loadings);
  });
  return components[shares.indexOf(Math.max(...shares))];
}

export const ICA: Member[] = [
  ...[
    { name: 'ICA, 2 components', most: 2, contrast: logCosh },
    { name: 'ICA, 3 components', most: 3, contrast: logCosh },
    { name: 'ICA, 2 components, by kurtosis', most: 2, contrast: kurtosis },
  ].map(({ name, most, contrast }, at) =>
    projectionMember({
      name,
      family: 'ica',
      transformations: at === 0 ? EVERY_TRANSFORMATION : ['levels', 'logs'],
      leastSignals: most,
      leastPeriods: 10,
      fit: (panel) => sharedComponent(panel, covarianceOf(panel), most, contrast),
    }),
  ),
  ...[28, 56].map((length) =>
    rollingMember('ICA', 'ica', length, (window, covariance) =>
      sharedComponent(window, covariance, 2, logCosh),
    ),
  ),
];
