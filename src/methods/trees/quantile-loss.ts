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

/** How much each level's gradient counts in a round. */
function levelMixes(levels: readonly number[]): number[][] {
  return [(level: number) => 1 - level, (level: number) => level].map((emphasis) => {
    const mix = levels.map(emphasis);
    const total = mix.reduce((sum, share) => sum + Math.abs(share), 0);
    return mix.map((share) => share / total);
  });
}

/**
 * Pinball loss at several levels, which share each tree. A leaf moves every level towards that quantile of its
 * rows' residuals, by rate × n / (n + λ), where n is twice the weight expected beyond the quantile.
 */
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
      levels.forEach((level, lane) => {
        const evidence = cover * 2 * Math.min(level, 1 - level);
        step[lane] = (step[lane] * rate * evidence) / (evidence + lambda) || 0;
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
