// Bandt and Pompe's permutation entropy: how varied the orders within short runs are.
import { integerScratch, perLength } from './buffers.ts';
import { type Calculator, range } from './calculator.ts';
import { entropyOf } from './entropy.ts';

const SHORTEST = 3;
const LONGEST = 7;

/**
 * Batcher's bitonic network for eight values: each stage compares position i with i XOR mask.
 * The definition leaves the order of ties open. This network is how NumPy orders them on x86-64.
 */
const STAGE_MASKS = [1, 3, 1, 7, 2, 1];

/** Numbers the permutation that sorts the run, from 0 to size! - 1 (its Lehmer code). */
function permutationCode(run: Float64Array): number {
  const order = [...run.keys()];
  for (const mask of STAGE_MASKS)
    for (let low = 0; low < run.length; low++) {
      const high = low ^ mask;
      if (low < high && high < run.length && run[order[low]] > run[order[high]])
        [order[low], order[high]] = [order[high], order[low]];
    }
  let code = 0;
  for (let end = 1; end < order.length; end++) {
    code *= end + 1;
    for (let index = 0; index < end; index++) code += +(order[index] > order[end]);
  }
  return code;
}

/** The permutation of each ranking (ties included) met so far: 1 × 3 × 5 × … entries. */
const permutationTable = perLength((size) =>
  new Int16Array(range(1, size).reduce((count, place) => count * (2 * place - 1), 1)).fill(-1),
);
const rankingSpace = integerScratch();
const codeSpace = integerScratch();

export const RANK_PATTERNS: Calculator = {
  features: range(SHORTEST, LONGEST).map((size) => [
    `permutation_entropy__dimension_${size}__tau_1`,
    `Variety of up-and-down patterns in {} (${size} values long)`,
  ]),
  fill({ values, length }, out, at) {
    const rankings = rankingSpace(length).fill(0);
    const codes = codeSpace(length);
    for (let size = 2; size <= LONGEST; size++) {
      const permutations = permutationTable(size);
      const count = length - size + 1;
      for (let start = 0; start < count; start++) {
        // Each further value adds a digit to the ranking: its place among, or between, the earlier ones.
        const last = values[start + size - 1];
        let place = 0;
        for (let index = start; index < start + size - 1; index++)
          place += +(values[index] > last) + +(values[index] >= last);
        const ranking = (rankings[start] = rankings[start] * (2 * size - 1) + place);
        if (permutations[ranking] < 0)
          permutations[ranking] = permutationCode(values.subarray(start, start + size));
        codes[start] = permutations[ranking];
      }
      if (size >= SHORTEST) out[at + size - SHORTEST] = count > 0 ? entropyOf(codes, count) : NaN;
    }
  },
};
