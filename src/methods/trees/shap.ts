import type { Features, TreeModel } from './model.ts';

/** For one column on the way to a leaf: the share of training weight that passes its splits, and whether this row does. */
interface Passage {
  share: number;
  follows: number;
}

/** The Shapley weight k! (n − k)! / (n + 1)! of a coalition of k among n other columns. */
function coalitionWeight(size: number, others: number): number {
  let weight = 1 / (others + 1);
  for (let index = 1; index <= size; index++) weight *= index / (others - size + index);
  return weight;
}

/** The coefficient of tᵏ in ∏ (share + follows × t) is the chance of reaching the leaf, summed over coalitions of k. */
function weightedReach(others: Passage[]): number {
  let coefficients = [1];
  for (const { share, follows } of others) {
    const before = coefficients;
    coefficients = [...before, 0].map((value, power) => value * share + (before[power - 1] ?? 0) * follows);
  }
  return coefficients.reduce((total, value, size) => total + value * coalitionWeight(size, others.length), 0);
}

/**
 * Path-dependent TreeSHAP (Lundberg and others 2020) for trees with one output, laid out as [row][column].
 * A row's values and `base` add up to its prediction.
 */
export function shapValues(
  model: TreeModel,
  { values, rows, columns }: Features,
): { base: number; values: Float64Array } {
  const { roots, column, threshold, missingLeft, child, cover, leafValues } = model;
  const effects = new Float64Array(rows * columns);

  function descend(row: number, node: number, path: Map<number, Passage>): void {
    if (column[node] < 0) {
      for (const [index, passage] of path) {
        const reach = weightedReach([...path.values()].filter((other) => other !== passage));
        effects[row * columns + index] += leafValues[child[node]] * (passage.follows - passage.share) * reach;
      }
      return;
    }
    const value = values[column[node] * rows + row];
    const goesLeft = Number.isFinite(value) ? value <= threshold[node] : missingLeft[node];
    const { share, follows } = path.get(column[node]) ?? { share: 1, follows: 1 };
    for (const next of [child[node], child[node] + 1]) {
      const passage = {
        share: (share * cover[next]) / cover[node],
        follows: goesLeft === (next === child[node]) ? follows : 0,
      };
      descend(row, next, new Map(path).set(column[node], passage));
    }
  }

  const expected = (node: number): number =>
    column[node] < 0
      ? leafValues[child[node]]
      : (cover[child[node]] * expected(child[node]) + cover[child[node] + 1] * expected(child[node] + 1)) /
        cover[node];

  for (let row = 0; row < rows; row++) for (const root of roots) descend(row, root, new Map());
  return { base: roots.reduce((total, root) => total + expected(root), model.base[0]), values: effects };
}
