import { loadKernel } from '../numerics/kernel.ts';
import type { Loss } from './loss.ts';
import bytes from './quantiles.generated.ts';
import type { Sample } from './sample.ts';
import type { TreeSettings } from './settings.ts';

const allocate = loadKernel<{
  start(
    residuals: number,
    weights: number,
    levels: number,
    bins: number,
    lanes: number,
    largest: number,
  ): void;
  mixGradients(rows: number, mix: number, gradients: number): void;
  findQuantiles(first: number, last: number, quantiles: number): void;
  subtract(first: number, last: number, values: number): void;
}>(bytes);

const binsPerLevel = 256;
const halfTrustedRows = 10;

/** For each level, the least target with that share of the training weight at or below it. */
function weightedQuantiles({ target, weights, trainingRows }: Sample, levels: readonly number[]): number[] {
  const order = Int32Array.from({ length: trainingRows }, (_, row) => row).sort(
    (a, b) => target[a] - target[b],
  );
  const total = order.reduce((sum, row) => sum + weights[row], 0);
  let at = 0;
  let below = weights[order[0]];
  return levels.map((level) => {
    while (below < level * total) below += weights[order[++at]];
    return target[order[at]];
  });
}

/** Each round's tree follows the mean gradient of one group of levels, in turn: the middle, then each tail. */
function levelMixes(levels: readonly number[]): number[][] {
  const groups = [
    levels.filter((level) => level > 0.1 && level < 0.9),
    levels.filter((level) => level <= 0.1),
    levels.filter((level) => level >= 0.9),
  ];
  return groups
    .filter((group) => group.length)
    .map((group) => levels.map((level) => Number(group.includes(level)) / group.length));
}

/**
 * The share of a leaf's residual quantile to trust. Fitted quantiles close in on the rows they were fitted to,
 * so a step counts for less when few rows lie beyond the quantile, and when it narrows the interval.
 */
function trustedShare(level: number, quantile: number, rows: number): number {
  const beyond = Math.min(level, 1 - level);
  const narrows = quantile * (level - 0.5) < 0;
  return ((rows * beyond) / (rows * beyond + halfTrustedRows)) * (narrows ? 0.5 + beyond : 1);
}

/** Pinball loss at several levels. A leaf moves each level towards that quantile of its rows' residuals. */
export function quantileLoss(
  sample: Sample,
  levels: readonly number[],
  { rate, lambda }: TreeSettings,
): Loss {
  if (!levels.length || !levels.every((level, index) => level > (levels[index - 1] ?? 0) && level < 1))
    throw new RangeError(`Quantile levels must ascend between 0 and 1, unlike [${levels.join(', ')}].`);
  const { target, trainingRows } = sample;
  const lanes = 4 * Math.ceil(levels.length / 4);
  const { kernel, residuals, weights, gradients, rows, laneLevels, mix, step, bins } = allocate({
    residuals: [Float32Array, lanes * target.length],
    weights: [Float32Array, target.length],
    gradients: [Float32Array, trainingRows],
    rows: [Int32Array, target.length],
    laneLevels: [Float32Array, lanes],
    mix: [Float32Array, lanes],
    step: [Float32Array, lanes],
    bins: [Float32Array, lanes * binsPerLevel],
  });
  const base = weightedQuantiles(sample, levels);
  const mixes = levelMixes(levels);
  let largest = 0;
  for (let row = 0; row < target.length; row++)
    for (let lane = 0; lane < levels.length; lane++) {
      const residual = target[row] - base[lane];
      residuals[row * lanes + lane] = residual;
      if (row < trainingRows && Math.abs(residual) > largest) largest = Math.abs(residual);
    }
  weights.set(sample.weights);
  laneLevels.set(levels);
  kernel.start(
    residuals.byteOffset,
    weights.byteOffset,
    laneLevels.byteOffset,
    bins.byteOffset,
    lanes,
    2 * largest,
  );
  const address = (position: number) => rows.byteOffset + 4 * position;

  return {
    base,
    gradients(round) {
      mix.set(mixes[round % mixes.length]);
      kernel.mixGradients(trainingRows, mix.byteOffset, gradients.byteOffset);
      return gradients;
    },
    fitLeaf(order, { start, end, otherStart, otherEnd }, cover, values) {
      rows.set(order.subarray(start, end));
      rows.set(order.subarray(otherStart, otherEnd), end - start);
      kernel.findQuantiles(address(0), address(end - start), step.byteOffset);
      const share = (rate * cover) / (cover + lambda) || 0;
      levels.forEach((level, lane) => {
        // Adding 0 turns −0, which JSON cannot hold, into 0.
        step[lane] = step[lane] * share * trustedShare(level, step[lane], end - start) + 0;
        values.push(step[lane]);
      });
      kernel.subtract(address(0), address(end - start + otherEnd - otherStart), step.byteOffset);
    },
    validationLoss() {
      let loss = 0;
      for (let row = trainingRows; row < target.length; row++)
        for (let lane = 0; lane < levels.length; lane++) {
          const residual = residuals[row * lanes + lane];
          loss += weights[row] * residual * (levels[lane] - Number(residual < 0));
        }
      return loss;
    },
  };
}
