import { goesLeft, type Features, type TreeModel } from './model.ts';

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

/** A leaf with the splits above it, grouped by column. */
interface Leaf {
  value: number;
  ways: { column: number; share: number; turns: { node: number; left: boolean }[] }[];
}

function leavesUnder(model: TreeModel, node: number, ways: Leaf['ways'] = []): Leaf[] {
  const [column, child] = [model.column[node], model.child[node]];
  if (column < 0) return [{ value: model.leafValues[child], ways }];
  const { share, turns } = ways.find((way) => way.column === column) ?? { share: 1, turns: [] };
  return [child, child + 1].flatMap((next) =>
    leavesUnder(model, next, [
      ...ways.filter((way) => way.column !== column),
      {
        column,
        share: (share * model.cover[next]) / model.cover[node],
        turns: [...turns, { node, left: next === child }],
      },
    ]),
  );
}

/** A leaf's effects depend only on which of its ways a row follows: bit i of `followed` stands for way i. */
function leafEffects({ value, ways }: Leaf, followed: number): number[] {
  const passages = ways.map(({ share }, way) => ({ share, follows: (followed >> way) & 1 }));
  return passages.map(
    (own) => value * (own.follows - own.share) * weightedReach(passages.filter((other) => other !== own)),
  );
}

/**
 * Path-dependent TreeSHAP (Lundberg and others 2020) for trees with one output, laid out as [row][column].
 * A row's values and `base` add up to its prediction.
 */
export function shapValues(
  model: TreeModel,
  { values, rows, columns }: Features,
): { base: number; values: Float64Array } {
  const effects = new Float64Array(rows * columns);
  let [base] = model.base;
  for (const leaf of model.roots.flatMap((root) => leavesUnder(model, root))) {
    const { ways } = leaf;
    base += ways.reduce((value, { share }) => value * share, leaf.value);
    const known: number[][] = [];
    for (let row = 0; row < rows; row++) {
      let followed = 0;
      for (let way = 0; way < ways.length; way++) {
        const value = values[ways[way].column * rows + row];
        if (ways[way].turns.every(({ node, left }) => goesLeft(model, node, value) === left))
          followed |= 1 << way;
      }
      const own = (known[followed] ??= leafEffects(leaf, followed));
      for (let way = 0; way < ways.length; way++) effects[row * columns + ways[way].column] += own[way];
    }
  }
  return { base, values: effects };
}
