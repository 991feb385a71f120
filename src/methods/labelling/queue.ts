import { fitLogistic, logitsOf, sigmoid, type SparseRows } from '../numerics/logistic.ts';
import { columnOf } from '../numerics/precision-recall.ts';
import type { Random } from '../numerics/random.ts';
import { tokenise } from '../text/tokenise.ts';

/** These three bound the cost of learning, whatever the size of the collection. */
export const POOL_SIZE = 4000;
export const MOST_EXAMPLES = 4000;
const MOST_CHARACTERS = 1500;

/** Cutting words short joins their inflections, in any language that adds endings. */
const STEM_LENGTH = 6;
const FEWEST_EXAMPLES = 20;
const PENALTY = 0.1;
/** What is left of a word's worth each time that a chosen article holds it. */
const FADING = 0.9;

export interface Examples {
  texts: string[];
  /** [text][label] */
  marks: Uint8Array;
  labelCount: number;
}

/** A uniform sample, in one pass (reservoir sampling). */
export function samplePool(ids: Iterable<number>, size: number, random: Random): number[] {
  const pool: number[] = [];
  let seen = 0;
  for (const id of ids) {
    const at = seen++ < size ? pool.length : Math.floor(random() * seen);
    if (at < size) pool[at] = id;
  }
  return pool;
}

/** Unit-length TF-IDF of the stems that at least two texts share. */
function stemRows(texts: string[]): SparseRows {
  const frequencies = new Map<string, number>();
  const stems = texts.map((text) => {
    const own = new Set(tokenise(text.slice(0, MOST_CHARACTERS)).map((word) => word.slice(0, STEM_LENGTH)));
    for (const stem of own) frequencies.set(stem, (frequencies.get(stem) ?? 0) + 1);
    return own;
  });
  const shared = [...frequencies].filter(([, frequency]) => frequency > 1);
  const columns = new Map(shared.map(([stem], column) => [stem, column]));
  const weightOf = (frequency: number) => 1 + Math.log(texts.length / frequency);
  const offsets = new Int32Array(texts.length + 1);
  const ids: number[] = [];
  const values: number[] = [];
  stems.forEach((own, row) => {
    // Unshared stems count towards the length, so that an odd text gets a short row.
    const length = Math.hypot(...Array.from(own, (stem) => weightOf(frequencies.get(stem)!)));
    for (const stem of own) {
      const column = columns.get(stem);
      if (column === undefined) continue;
      ids.push(column);
      values.push(weightOf(shared[column][1]) / length);
    }
    offsets[row + 1] = ids.length;
  });
  return { width: shared.length, offsets, ids: Int32Array.from(ids), values: Float32Array.from(values) };
}

/** High when the likeliest two answers are close, unless both surely apply. */
function doubtOf(probabilities: number[]): number {
  const [first = 0, second = 0] = probabilities.toSorted((one, other) => other - one);
  return (1 - (first - second)) * (1 - Math.max(0, 2 * second - 1));
}

/**
 * The `count` most useful candidates, best first: those that the model doubts, and whose words are common
 * in the pool but rare among the articles already labelled or chosen. With few examples only the words count.
 */
export function rankCandidates(
  examples: Examples,
  candidates: string[],
  count: number,
): { candidate: number; probabilities: number[] }[] {
  const known = examples.texts.length;
  const all = stemRows([...examples.texts, ...candidates]);
  const end = all.offsets[known];
  const labelled = {
    ...all,
    offsets: all.offsets.subarray(0, known + 1),
    values: all.values.subarray(0, end),
  };
  const pool = { ...all, offsets: all.offsets.subarray(known) };

  const { marks, labelCount } = examples;
  const columns = Array.from({ length: labelCount }, (_, label) => columnOf(marks, label, labelCount));
  // "None" competes as one more answer. Without it, an article to which no label applies would seem a close call among them all.
  const none = Uint8Array.from(examples.texts, (_, row) => Number(!columns.some((column) => column[row])));
  const logits = (known < FEWEST_EXAMPLES ? [] : [...columns, none]).map((column) =>
    logitsOf(pool, fitLogistic(labelled, column, { penalty: PENALTY, steps: 8 })),
  );
  const probabilities = candidates.map((_, row) => logits.map((column) => sigmoid(column[row])));
  const doubts = probabilities.map(doubtOf);

  const worth = new Float64Array(all.width);
  for (let at = end; at < all.ids.length; at++) worth[all.ids[at]] += all.values[at];
  const fade = (from: number, to: number) =>
    all.ids.subarray(from, to).forEach((id) => (worth[id] *= FADING));
  fade(0, end);

  const left = new Set(candidates.keys());
  return Array.from({ length: Math.min(count, candidates.length) }, () => {
    const gains = logitsOf(pool, { coefficients: worth, intercept: 0 });
    let [candidate, best] = [0, -1];
    for (const row of left) {
      const score = doubts[row] * Math.sqrt(gains[row]);
      if (score > best) [candidate, best] = [row, score];
    }
    left.delete(candidate);
    fade(pool.offsets[candidate], pool.offsets[candidate + 1]);
    return { candidate, probabilities: probabilities[candidate].slice(0, labelCount) };
  });
}
