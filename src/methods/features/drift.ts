// The next step as a cubic in the current level (Friedrich and others, 2000).
import { clamp } from '../numerics/summaries.ts';
import { scratch } from './buffers.ts';
import { type Calculator, range } from './calculator.ts';
import { LeastSquares } from './least-squares.ts';
import { quantileEdge } from './quantile-edge.ts';
import type { Sample } from './sample.ts';

const BINS = 30;
const TERMS = 4;

function nextAbove(value: number): number {
  const bits = new BigUint64Array(Float64Array.of(value).buffer);
  bits[0]++;
  return new Float64Array(bits.buffer)[0];
}

/** pandas rounds an inexact level up, so that a value on an edge falls in the lower bin. */
const LEVELS = range(0, BINS).map((bin) => {
  const level = bin * (1 / BINS);
  return level * BINS === bin ? level : nextAbove(level);
});

const levelSpace = scratch();
const edgeSpace = scratch();
const totalSpace = scratch();
const matrixSpace = scratch();
const normSpace = scratch();

/** Quantiles of all values but the last, which has no next step; nothing if two coincide. */
function binEdges({ values, sorted, length }: Sample): Float64Array | undefined {
  if (length < 3) return undefined;
  const levels = levelSpace(length - 1);
  const last = sorted.indexOf(values[length - 1]);
  for (let index = 0; index < length - 1; index++) levels[index] = sorted[index < last ? index : index + 1];
  const edges = edgeSpace(BINS + 1);
  for (let bin = 0; bin <= BINS; bin++) {
    edges[bin] = quantileEdge(levels, LEVELS[bin]);
    if (bin > 0 && edges[bin] === edges[bin - 1]) return undefined;
  }
  return edges;
}

/** Fits each bin's mean step to its mean level, and writes the coefficients from the cube down. */
function fitCubic({ values, length }: Sample, edges: Float64Array, out: Float64Array, at: number): void {
  // Count, total level and total step of each bin.
  const totals = totalSpace(3 * BINS).fill(0);
  for (let index = 0; index < length - 1; index++) {
    let bin = 0;
    for (let edge = 1; edge < BINS; edge++) bin += +(values[index] > edges[edge]);
    totals[3 * bin]++;
    totals[3 * bin + 1] += values[index];
    totals[3 * bin + 2] += values[index + 1] - values[index];
  }
  // Empty bins stay as rows of zeros, which change nothing.
  const matrix = matrixSpace(BINS * (TERMS + 1)).fill(0);
  const norms = normSpace(TERMS).fill(0);
  for (let bin = 0; bin < BINS; bin++) {
    const count = totals[3 * bin];
    if (count === 0) continue;
    for (let term = TERMS - 1, power = 1; term >= 0; term--, power *= totals[3 * bin + 1] / count) {
      matrix[term * BINS + bin] = power;
      norms[term] += power * power;
    }
    matrix[TERMS * BINS + bin] = totals[3 * bin + 2] / count;
  }
  for (let term = 0; term < TERMS; term++) {
    norms[term] = Math.sqrt(norms[term]);
    for (let bin = 0; bin < BINS; bin++) matrix[term * BINS + bin] /= norms[term];
  }
  const { coefficients } = new LeastSquares(matrix, BINS, TERMS).solve();
  for (let term = 0; term < TERMS; term++) out[at + term] = coefficients[term] / norms[term];
}

/** The largest real part among the roots of x³ + ax² + bx + c, by Viète's and Cardano's formulas. */
function largestRoot(a: number, b: number, c: number): number {
  const q = (a * a - 3 * b) / 9;
  const r = (2 * a * a * a - 9 * a * b + 27 * c) / 54;
  if (r * r < q * q * q) {
    const angle = Math.acos(clamp(-r / Math.sqrt(q * q * q), -1, 1));
    return 2 * Math.sqrt(q) * Math.cos(angle / 3) - a / 3;
  }
  const part = (r < 0 ? 1 : -1) * Math.cbrt(Math.abs(r) + Math.sqrt(r * r - q * q * q));
  const real = part === 0 ? 0 : part + q / part;
  return Math.max(real, -real / 2) - a / 3;
}

export const DRIFT: Calculator = {
  features: [
    ...['cubic', 'quadratic', 'linear', 'constant'].map(
      (word, term) =>
        [
          `friedrich_coefficients__coeff_${term}__m_3__r_${BINS}`,
          `How the level of {} drives the next change (${word} term)`,
        ] as const,
    ),
    [`max_langevin_fixed_point__m_3__r_${BINS}`, 'Highest equilibrium level of {}'],
  ],
  fill(sample, out, at) {
    const edges = binEdges(sample);
    if (!edges) {
      out.fill(NaN, at, at + TERMS + 1);
      return;
    }
    fitCubic(sample, edges, out, at);
    out[at + TERMS] = largestRoot(out[at + 1] / out[at], out[at + 2] / out[at], out[at + 3] / out[at]);
  },
};
