import type { BinnedFeatures } from './bins.ts';
import type { TreeModel } from './model.ts';
import { defaultSettings, type FitOptions, type TreeSettings } from './settings.ts';

/** Boosted trees for the mean, under squared loss. */
export function fitTrees(
  binned: BinnedFeatures,
  target: ArrayLike<number>,
  settings: Partial<TreeSettings>,
  options: FitOptions,
): TreeModel {
  return boost(binned, target, [], { ...defaultSettings, ...settings }, options);
}

/** Boosted trees for ascending quantile levels, under pinball loss. All levels share each tree. */
export function fitQuantileTrees(
  binned: BinnedFeatures,
  target: ArrayLike<number>,
  levels: readonly number[],
  settings: Partial<TreeSettings>,
  options: FitOptions,
): TreeModel {
  return boost(binned, target, levels, { ...defaultSettings, ...settings }, options);
}

function boost(
  binned: BinnedFeatures,
  target: ArrayLike<number>,
  levels: readonly number[],
  settings: TreeSettings,
  options: FitOptions,
): TreeModel {
  const { rows: size, bins, cuts } = binned;
  const all = Array.from(options.rows ?? Array(size).keys());
  const columns = Array.from(options.columns ?? Array(binned.columns).keys());
  const weight = options.weights ?? new Float32Array(size).fill(1);
  const outputs = levels.length || 1;
  const residual = Array.from({ length: outputs }, () => Float32Array.from(target));
  const gradient = new Float32Array(size);
  const total = (rows: number[], of: ArrayLike<number>) => rows.reduce((sum, row) => sum + of[row], 0);
  const step = (rows: number[], rate: number) =>
    residual.map((own, output) => {
      const few = rows.filter((_, index) => index % Math.ceil(rows.length / 400) === 0);
      const value =
        rate *
        (levels.length
          ? new Float32Array(few.map((row) => own[row])).sort()[Math.floor(levels[output] * few.length)]
          : rows.reduce((sum, row) => sum + own[row] * weight[row], 0) /
            (total(rows, weight) + settings.lambda));
      for (const row of rows) own[row] -= value;
      return value;
    });
  const model: TreeModel = {
    columns: binned.columns,
    base: step(all, 1),
    roots: [],
    column: [],
    threshold: [],
    missingLeft: [],
    child: [],
    gain: [],
    cover: [],
    leafValues: [],
  };
  for (let round = 0; round < settings.rounds; round++) {
    const output = Math.floor(options.random() * outputs);
    for (const row of all)
      gradient[row] =
        weight[row] * (levels.length ? levels[output] - +(residual[output][row] < 0) : residual[0][row]);
    const root = model.column.length;
    model.roots.push(root);
    const queue = [{ rows: all, depth: 0 }];
    for (const { rows, depth } of queue) {
      const sum = total(rows, gradient),
        cover = total(rows, weight);
      let best = { column: -1, bin: 0, gain: settings.gamma };
      for (const column of depth < settings.depth ? columns : []) {
        const sums = new Float64Array(512);
        for (const row of rows) {
          const bin = bins[column * size + row];
          sums[2 * bin] += gradient[row];
          sums[2 * bin + 1] += weight[row];
        }
        for (let bin = 1, g = sums[0], h = sums[1]; bin <= cuts[column].length; bin++) {
          g += sums[2 * bin];
          h += sums[2 * bin + 1];
          const gain =
            g ** 2 / (h + settings.lambda) +
            (sum - g) ** 2 / (cover - h + settings.lambda) -
            sum ** 2 / (cover + settings.lambda);
          if (gain > best.gain && Math.min(h, cover - h) >= Math.max(settings.minChildWeight, 1e-6))
            best = { column, bin, gain };
        }
      }
      model.column.push(best.column);
      model.threshold.push(cuts[best.column]?.[best.bin - 1] ?? 0);
      model.missingLeft.push(true);
      model.gain.push(best.gain);
      model.cover.push(cover);
      model.child.push(best.column < 0 ? model.leafValues.length : root + queue.length);
      if (best.column < 0) model.leafValues.push(...step(rows, settings.rate));
      else
        for (const left of [true, false])
          queue.push({
            rows: rows.filter((row) => bins[best.column * size + row] <= best.bin === left),
            depth: depth + 1,
          });
    }
    options.progress?.((round + 1) / settings.rounds);
  }
  return model;
}
