import { normalCdf } from '../numerics/distributions.ts';
import { upTo } from './table.ts';

export const FALSE_DISCOVERY_RATE = 0.001;
const ROW_SLOTS = 2 ** 20;

/** The rows with a finite value, from the lowest value up. Value and row share one number, which sorts natively. */
function orderOf(column: Float32Array): Int32Array {
  const bits = new Int32Array(column.buffer, column.byteOffset, column.length);
  const keys = new Float64Array(column.length);
  let known = 0;
  for (let row = 0; row < column.length; row++)
    if (Number.isFinite(column[row]))
      keys[known++] = ((bits[row] ^ ((bits[row] >> 31) | (1 << 31))) >>> 0) * ROW_SLOTS + row;
  const sorted = keys.subarray(0, known).sort();
  const order = new Int32Array(known);
  for (let at = 0; at < known; at++) order[at] = sorted[at] - Math.floor(sorted[at] / ROW_SLOTS) * ROW_SLOTS;
  return order;
}

/** Ranks from 1, shared by equal values; 0 where the value is unknown. */
function denseRanks(values: ArrayLike<number>): Int32Array {
  const column = Float32Array.from(values);
  const ranks = new Int32Array(column.length);
  let rank = 0;
  let previous = NaN;
  for (const row of orderOf(column)) {
    if (column[row] !== previous) rank++;
    previous = column[row];
    ranks[row] = rank;
  }
  return ranks;
}

/** Sums over groups of t tied values, as the variance of Kendall's S needs them. */
class Ties {
  pairs = 0;
  triples = 0;
  spread = 0;

  add(t: number): void {
    this.pairs += t * (t - 1);
    this.triples += t * (t - 1) * (t - 2);
    this.spread += t * (t - 1) * (2 * t + 5);
  }
}

/** Kendall's tau test, by the normal approximation with ties. A Fenwick tree counts the concordant pairs. */
function kendall(column: Float32Array, order: Int32Array, ranks: Int32Array, scratch: Int32Array): number {
  const size = ranks.length + 1;
  const tree = scratch.fill(0);
  const ownTies = new Ties();
  let score = 0;
  let n = 0;
  for (let start = 0, end = 0; start < order.length; start = end) {
    const value = column[order[start]];
    for (; end < order.length && column[order[end]] === value; end++) {
      const rank = ranks[order[end]];
      if (rank === 0) continue;
      let below = 0;
      for (let node = rank - 1; node > 0; node &= node - 1) below += tree[node];
      score += 2 * below + tree[size + rank] - n;
    }
    const before = n;
    for (let at = start; at < end; at++) {
      const rank = ranks[order[at]];
      if (rank === 0) continue;
      for (let node = rank; node < size; node += node & -node) tree[node]++;
      tree[size + rank]++;
      n++;
    }
    if (n - before > 1) ownTies.add(n - before);
  }
  const targetTies = new Ties();
  for (let rank = 1; rank < size; rank++) if (tree[size + rank] > 1) targetTies.add(tree[size + rank]);
  const variance =
    (n * (n - 1) * (2 * n + 5) - ownTies.spread - targetTies.spread) / 18 +
    (ownTies.pairs * targetTies.pairs) / (2 * n * (n - 1)) +
    (ownTies.triples * targetTies.triples) / (9 * n * (n - 1) * (n - 2));
  return variance > 1e-6 ? 2 * normalCdf(-Math.abs(score) / Math.sqrt(variance)) : 1;
}

/** The Kolmogorov-Smirnov test of the target in a binary feature's two groups, by Kolmogorov's limit. */
function smirnov(column: Float32Array, order: Int32Array, ranks: Int32Array, scratch: Int32Array): number {
  const size = ranks.length + 1;
  const counts = scratch.fill(0);
  const totals = [0, 0];
  for (const row of order) {
    if (ranks[row] === 0) continue;
    const group = column[row] === column[order[0]] ? 0 : 1;
    counts[group * size + ranks[row]]++;
    totals[group]++;
  }
  let distance = 0;
  for (let rank = 1, apart = 0; rank < size; rank++) {
    apart += counts[rank] / totals[0] - counts[size + rank] / totals[1];
    distance = Math.max(distance, Math.abs(apart));
  }
  const square = (distance ** 2 * totals[0] * totals[1]) / (totals[0] + totals[1]);
  if (!(square > 0.04)) return 1;
  let p = 0;
  for (let term = 20; term >= 1; term--) p = 2 * Math.exp(-2 * term ** 2 * square) - p;
  return Math.min(1, p);
}

/**
 * Returns a function that gives a feature's p-value against each target, by the tests that tsfresh uses for a
 * real-valued target, or null for a constant feature. Rows with an unknown feature or target are left out.
 */
export function relevanceTester(targets: ArrayLike<number>[]): (column: Float32Array) => number[] | null {
  const ranked = targets.map(denseRanks);
  const scratch = new Int32Array(2 * (targets[0].length + 1));
  return (column) => {
    const first = column.find(Number.isFinite);
    const second = column.find((value) => value !== first && Number.isFinite(value));
    if (second === undefined) return null;
    const binary = column.every((value) => value === first || value === second || !Number.isFinite(value));
    const order = orderOf(column);
    return ranked.map((ranks) => (binary ? smirnov : kendall)(column, order, ranks, scratch));
  };
}

/**
 * The indices of the discoveries among `tests` tests, strongest first, at a false discovery rate that holds under
 * any dependence (Benjamini and Yekutieli 2001). P-values above `rate` may be left out of the list.
 */
export function benjaminiYekutieli(pValues: readonly number[], tests: number, rate: number): number[] {
  let harmonic = 0;
  for (let term = 1; term <= tests; term++) harmonic += 1 / term;
  const order = upTo(pValues.length).sort((one, other) => pValues[one] - pValues[other]);
  const last = order.findLastIndex((index, rank) => pValues[index] <= ((rank + 1) * rate) / tests / harmonic);
  return order.slice(0, last + 1);
}
