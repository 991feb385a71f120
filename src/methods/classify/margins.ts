import type { Logistic, SparseRows } from '../numerics/logistic.ts';
import { shuffle, type Random } from '../numerics/random.ts';

const SMOOTHING = 1;
const LEAST_VARIANCE = 0.3;
const COST = 0.3;
const PASSES = 5;
/** The value of the constant feature that carries the intercept. */
const CONSTANT = 0.3;

/** How many of the chosen rows have each feature. */
export function documentCounts({ width, offsets, ids }: SparseRows, chosen: Int32Array): Float32Array {
  const counts = new Float32Array(width);
  for (const row of chosen) for (let at = offsets[row]; at < offsets[row + 1]; at++) counts[ids[at]]++;
  return counts;
}

/** Each feature's prior variance grows with its naive Bayes log-ratio, so telling features are penalised less. */
function priorVariances(rows: SparseRows, marked: Int32Array, counts: Float32Array, total: number) {
  const variances = documentCounts(rows, marked);
  const share = (marked.length + 1) / (total + 2);
  for (let id = 0; id < variances.length; id++) {
    const expected = share * counts[id];
    const ratio = Math.log(
      ((variances[id] + SMOOTHING) / (expected + SMOOTHING)) *
        ((counts[id] - expected + SMOOTHING) / (counts[id] - variances[id] + SMOOTHING)),
    );
    variances[id] = LEAST_VARIANCE + ratio * ratio;
  }
  return variances;
}

export function marginOf({ offsets, ids, values }: SparseRows, row: number, model: Logistic): number {
  const { coefficients } = model;
  let margin = model.intercept;
  for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
    margin += values[at] * coefficients[ids[at]];
  return margin;
}

/** A linear support vector machine with the squared hinge loss, by coordinate descent on its dual. */
export function fitMargins(
  rows: SparseRows,
  chosen: Int32Array,
  counts: Float32Array,
  marks: Float64Array,
  random: Random,
): Logistic {
  const { width, offsets, ids, values } = rows;
  const variances = priorVariances(
    rows,
    chosen.filter((row) => marks[row]),
    counts,
    chosen.length,
  );
  const coefficients = new Float64Array(width);
  const model = { coefficients, intercept: 0 };
  const duals = new Float64Array(marks.length);
  const curvatures = new Float64Array(marks.length);
  const ridge = 1 / (2 * COST);
  let active: Int32Array = chosen.slice();
  for (let pass = 0; pass < PASSES; pass++) {
    let kept = 0;
    for (const row of shuffle(active, random)) {
      const sign = 2 * marks[row] - 1;
      // The intercept is measured from −1, where a document with no evidence for a rare label belongs.
      const slope = sign * (marginOf(rows, row, model) - 1) - 1 + ridge * duals[row];
      // Rows far on the right side of the margin are not looked at again.
      if (pass === 0 || duals[row] > 0 || slope < 0.1) active[kept++] = row;
      if (duals[row] === 0 && slope >= 0) continue;
      const end = offsets[row + 1];
      if (curvatures[row] === 0) {
        let curvature = ridge + CONSTANT ** 2;
        for (let at = offsets[row]; at < end; at++) curvature += values[at] * values[at] * variances[ids[at]];
        curvatures[row] = curvature;
      }
      const change = Math.max(-duals[row], -slope / curvatures[row]);
      duals[row] += change;
      const step = sign * change;
      model.intercept += step * CONSTANT ** 2;
      for (let at = offsets[row]; at < end; at++)
        coefficients[ids[at]] += step * values[at] * variances[ids[at]];
    }
    active = active.subarray(0, kept);
  }
  return { coefficients, intercept: model.intercept - 1 };
}
