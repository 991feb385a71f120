import { mean } from './summaries.ts';

export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < left.length; at++) sum += left[at] * right[at];
  return sum;
}

/** The covariance matrix of series of one length, with the number of periods as divisor. */
export function covarianceOf(panel: readonly Float64Array[]): number[][] {
  const means = panel.map((series) => mean(series));
  const covariance = panel.map(() => panel.map(() => 0));
  for (let row = 0; row < panel.length; row++)
    for (let column = 0; column <= row; column++) {
      const left = panel[row];
      const right = panel[column];
      let sum = 0;
      for (let at = 0; at < left.length; at++) sum += (left[at] - means[row]) * (right[at] - means[column]);
      covariance[row][column] = covariance[column][row] = sum / left.length;
    }
  return covariance;
}

const MOST_SWEEPS = 50;

function rotate(left: number[], right: number[], cosine: number, sine: number): void {
  for (let at = 0; at < left.length; at++) {
    const first = left[at];
    left[at] = cosine * first - sine * right[at];
    right[at] = sine * first + cosine * right[at];
  }
}

/** Cyclic Jacobi rotations. Largest value first; `vectors[k]` is the unit vector of `values[k]`. */
export function symmetricEigen(matrix: number[][]): { values: number[]; vectors: number[][] } {
  const size = matrix.length;
  const work = matrix.map((row) => row.slice());
  const vectors = matrix.map((row, one) => row.map((_, at): number => (at === one ? 1 : 0)));
  const negligible = 1e-15 * Math.sqrt(matrix.reduce((sum, row) => sum + dot(row, row), 0));
  for (let sweep = 0, rotated = true; rotated && sweep < MOST_SWEEPS; sweep++) {
    rotated = false;
    for (let first = 0; first < size; first++)
      for (let second = first + 1; second < size; second++) {
        const upper = work[first];
        const lower = work[second];
        const between = upper[second];
        if (!(Math.abs(between) > negligible)) continue;
        rotated = true;
        const ratio = (lower[second] - upper[first]) / (2 * between);
        const tangent = (ratio < 0 ? -1 : 1) / (Math.abs(ratio) + Math.sqrt(ratio * ratio + 1));
        const cosine = 1 / Math.sqrt(tangent * tangent + 1);
        const firstValue = upper[first] - tangent * between;
        const secondValue = lower[second] + tangent * between;
        rotate(upper, lower, cosine, tangent * cosine);
        rotate(vectors[first], vectors[second], cosine, tangent * cosine);
        upper[first] = firstValue;
        lower[second] = secondValue;
        upper[second] = lower[first] = 0;
        for (let at = 0; at < size; at++) {
          work[at][first] = upper[at];
          work[at][second] = lower[at];
        }
      }
  }
  const order = work.map((_, at) => at).sort((left, right) => work[right][right] - work[left][left]);
  return { values: order.map((at) => work[at][at]), vectors: order.map((at) => vectors[at]) };
}
