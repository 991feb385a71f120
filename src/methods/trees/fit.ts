import type { BinnedFeatures } from './bins.ts';
import { TreeGrower } from './grow.ts';
import type { Loss } from './loss.ts';
import type { TreeModel } from './model.ts';
import { quantileLoss } from './quantile-loss.ts';
import { selectSample, type Sample } from './sample.ts';
import { completeSettings, type FitOptions, type TreeSettings } from './settings.ts';
import { squaredLoss } from './squared-loss.ts';

/** Boosted trees for the mean, under squared loss. `target` has a value for each row of the table. */
export function fitTrees(
  binned: BinnedFeatures,
  target: ArrayLike<number>,
  settings: Partial<TreeSettings>,
  options: FitOptions,
): TreeModel {
  return boost(binned, target, squaredLoss, completeSettings(settings), options);
}

/** Boosted trees for ascending quantile levels, under pinball loss. All levels share each tree. */
export function fitQuantileTrees(
  binned: BinnedFeatures,
  target: ArrayLike<number>,
  levels: readonly number[],
  settings: Partial<TreeSettings>,
  options: FitOptions,
): TreeModel {
  return boost(
    binned,
    target,
    (sample, complete) => quantileLoss(sample, levels, complete),
    completeSettings(settings),
    options,
  );
}

function boost(
  binned: BinnedFeatures,
  target: ArrayLike<number>,
  createLoss: (sample: Sample, settings: TreeSettings) => Loss,
  settings: TreeSettings,
  options: FitOptions,
): TreeModel {
  const { random, validation, progress } = options;
  const sample = selectSample(binned, target, options);
  const loss = createLoss(sample, settings);
  const grower = new TreeGrower(binned, sample, settings);
  const model: TreeModel = {
    columns: binned.columns,
    base: loss.base,
    roots: [],
    column: [],
    threshold: [],
    missingLeft: [],
    child: [],
    gain: [],
    cover: [],
    leafValues: [],
  };
  const patience = validation?.rows.length ? validation.patience : undefined;
  let best = { rounds: 0, nodes: 0, leafValues: 0, loss: loss.validationLoss() };

  for (let round = 0; round < settings.rounds && round - best.rounds < (patience ?? Infinity); round++) {
    const root = model.column.length;
    model.roots.push(root);
    for (const node of grower.grow(loss.gradients(round), random)) {
      const { split } = node;
      const cover = grower.cover(node);
      model.column.push(split?.column ?? -1);
      model.threshold.push(split?.threshold ?? 0);
      model.missingLeft.push(split?.missingLeft ?? false);
      model.child.push(split ? root + split.child : model.leafValues.length);
      model.gain.push(split?.gain ?? 0);
      model.cover.push(cover);
      if (!split) loss.fitLeaf(grower.order, node, cover, model.leafValues);
    }
    const reached = loss.validationLoss();
    if (patience === undefined || reached < best.loss)
      best = {
        rounds: round + 1,
        nodes: model.column.length,
        leafValues: model.leafValues.length,
        loss: reached,
      };
    progress?.((round + 1) / settings.rounds);
  }
  if (model.roots.length < settings.rounds) progress?.(1);

  model.roots.length = best.rounds;
  model.leafValues.length = best.leafValues;
  for (const perNode of [
    model.column,
    model.threshold,
    model.missingLeft,
    model.child,
    model.gain,
    model.cover,
  ])
    perNode.length = best.nodes;
  return model;
}
