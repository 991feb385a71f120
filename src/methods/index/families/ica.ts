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
/** A short window with a clear direction settles in a few steps, and is fitted many times. */
const MOST_WINDOW_STEPS = 15;
const TOLERANCE = 1e-6;
/** Whitening would raise a weaker direction, mostly noise, to the size of the epidemic. */
const LEAST_SHARE = 0.05;

/** The contrast's derivative g and g′ over a series: g replaces it, and the mean of g′ is returned. */
type Contrast = (series: Float64Array) => number;

/** tanh from −8 to 8. Between these steps a line is within 4e-7 of it, and several times as fast. */
const TANH_REACH = 8;
const TANH_STEPS_PER_UNIT = 512;
const TANH = Float64Array.from({ length: 2 * TANH_REACH * TANH_STEPS_PER_UNIT + 2 }, (_, step) =>
  Math.tanh(step / TANH_STEPS_PER_UNIT - TANH_REACH),
);

const logCosh: Contrast = (series) => {
  let slope = 0;
  for (let at = 0; at < series.length; at++) {
    const value = series[at];
    const within = value > TANH_REACH ? TANH_REACH : value < -TANH_REACH ? -TANH_REACH : value;
    const position = (within + TANH_REACH) * TANH_STEPS_PER_UNIT;
    const step = position | 0;
    const tanh = TANH[step] + (position - step) * (TANH[step + 1] - TANH[step]);
    series[at] = tanh;
    slope += 1 - tanh * tanh;
  }
  return slope / series.length;
};

const kurtosis: Contrast = (series) => {
  for (let at = 0; at < series.length; at++) series[at] *= series[at] * series[at];
  return 3;
};

/** For two rows, the nearest rotation or reflection has a closed form: W + sign(det W) cof W, scaled. */
function orthonormalisePair(first: number[], second: number[]): number[][] | undefined {
  const determinant = first[0] * second[1] - first[1] * second[0];
  const sign = Math.sign(determinant);
  const cosine = first[0] + sign * second[1];
  const sine = first[1] - sign * second[0];
  const squared = cosine * cosine + sine * sine;
  if (!(Math.abs(determinant) > 1e-6 * squared)) return undefined;
  const length = Math.sqrt(squared);
  return [
    [cosine / length, sine / length],
    [(-sign * sine) / length, (sign * cosine) / length],
  ];
}

/** (W W′)^−½ W, or nothing if the rows are dependent. */
function orthonormalise(rows: number[][]): number[][] | undefined {
  if (rows.length === 2) return orthonormalisePair(rows[0], rows[1]);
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

/**
 * Symmetric FastICA (Hyvärinen 1999), w ← E[z g(w·z)] − E[g′(w·z)] w, started at the principal components.
 * Nearly normal series have no direction to settle on, and where it stopped would be chance, so the start stands.
 */
function unmix(white: Panel, contrast: Contrast, mostSteps: number): number[][] {
  const start = white.map((_, row) => white.map((_, at): number => (at === row ? 1 : 0)));
  const source = new Float64Array(white[0].length);
  let rows = start;
  for (let step = 0; step < mostSteps && white.length > 1; step++) {
    const next = orthonormalise(
      rows.map((row) => {
        const slope = contrast(project(row, white, source));
        return white.map((series, at) => dot(series, source) / source.length - slope * row[at]);
      }),
    );
    if (!next) break;
    if (next.every((row, at) => 1 - Math.abs(dot(row, rows[at])) < TOLERANCE)) return next;
    rows = next;
  }
  return start;
}

/** The component that explains most covariance between different signals, Σ |aᵢ aⱼ| over i ≠ j. */
function sharedComponent(
  panel: Panel,
  covariance: number[][],
  most: number,
  contrast: Contrast,
  mostSteps = MOST_STEPS,
): Weights {
  const axes = whitening(covariance, LEAST_SHARE).slice(0, most);
  const white = axes.map((axis) => {
    const series = project(axis, panel);
    const centre = mean(series);
    for (let at = 0; at < series.length; at++) series[at] -= centre;
    return series;
  });
  const components = unmix(white, contrast, mostSteps).map((row) => combine(row, axes));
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
      sharedComponent(window, covariance, 2, logCosh, MOST_WINDOW_STEPS),
    ),
  ),
];
