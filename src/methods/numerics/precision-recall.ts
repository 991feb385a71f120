import { mean, sum } from './summaries.ts';

/** One point for each distinct score, from the highest down, so that the order of ties does not matter. */
export function precisionRecallCurve(marks: ArrayLike<number>, scores: ArrayLike<number>) {
  const sorted = Float64Array.from(scores).sort();
  const marked = Float64Array.from(scores)
    .filter((_, index) => marks[index])
    .sort();
  const curve = { recall: [] as number[], precision: [] as number[] };
  let missed = marked.length;
  for (let rank = sorted.length - 1; rank >= 0; rank--) {
    if (sorted[rank - 1] === sorted[rank]) continue;
    while (marked[missed - 1] >= sorted[rank]) missed--;
    curve.recall.push((marked.length - missed) / marked.length);
    curve.precision.push((marked.length - missed) / (sorted.length - rank));
  }
  return curve;
}

/** Σ (Rᵢ − Rᵢ₋₁) Pᵢ, with no interpolation. NaN without a positive case. */
export function averagePrecision(marks: ArrayLike<number>, scores: ArrayLike<number>): number {
  const { recall, precision } = precisionRecallCurve(marks, scores);
  if (recall.length === 0) return NaN;
  return recall.reduce((area, reached, at) => area + (reached - (recall[at - 1] ?? 0)) * precision[at], 0);
}

/** One label's values out of a [case][label] table. */
export function columnOf(table: ArrayLike<number>, label: number, labelCount: number): Float64Array {
  return new Float64Array(table.length / labelCount).map((_, row) => table[row * labelCount + label]);
}

/** Of [case][label] tables. A label without a positive case is null, and is left out of both means. */
export function auprcScores(marks: ArrayLike<number>, scores: ArrayLike<number>, labelCount: number) {
  const positives: number[] = [];
  const byLabel = Array.from({ length: labelCount }, (_, label) => {
    const column = columnOf(marks, label, labelCount);
    positives.push(sum(column));
    return positives[label] > 0 ? averagePrecision(column, columnOf(scores, label, labelCount)) : null;
  });
  const weighted = sum(byLabel.map((area, label) => (area ?? 0) * positives[label])) / sum(positives);
  return { weighted, macro: mean(byLabel.filter((area) => area !== null)), byLabel };
}
