import type { Day } from '../../domain/day.ts';
import { Refusal } from '../../domain/refusal.ts';
import type { Random } from '../numerics/random.ts';
import { drawParts } from './text-classifier.ts';

/** The paper tests on a fifth of its documents. */
const PARTS = 5;

/** Positions among the documents that were divided. */
export interface Division {
  train: number[];
  test: number[];
  /** The last day that a forward split learns from. */
  until?: Day;
}

export function divideAtRandom(groups: number[], random: Random): Division {
  const parts = drawParts(groups, PARTS, random);
  const rows = [...groups.keys()];
  return { train: rows.filter((row) => parts[row] > 0), test: rows.filter((row) => parts[row] === 0) };
}

/** Whole weeks, about the last fifth. Undated documents are left out, and so are later near-duplicates of earlier ones. */
export function divideForward(groups: number[], weeks: (Day | null)[]): Division {
  const dated = [...groups.keys()].filter((row) => weeks[row] !== null);
  const sorted = Int32Array.from(dated, (row) => weeks[row]!).sort();
  const until = sorted.findLast(
    (week, rank) => week < sorted.at(-1)! && (rank === 0 || rank < sorted.length * (1 - 1 / PARTS)),
  );
  if (until === undefined)
    throw new Refusal(
      'A forward split needs labelled documents from two weeks or more. Choose the random split (--split random).',
    );
  const train = dated.filter((row) => weeks[row]! <= until);
  const seen = new Set(train.map((row) => groups[row]));
  return { train, test: dated.filter((row) => !seen.has(groups[row])), until };
}
