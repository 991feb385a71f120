const MOST_CORRELATION = 0.97;

/** Centred and of length 1, with unknown values at the mean. Null for a constant. */
function standardised(column: Float32Array): Float64Array | null {
  let total = 0;
  let known = 0;
  for (const value of column)
    if (Number.isFinite(value)) {
      total += value;
      known++;
    }
  const unit = new Float64Array(column.length);
  let squares = 0;
  for (let row = 0; row < column.length; row++) {
    if (Number.isFinite(column[row])) unit[row] = column[row] - total / known;
    squares += unit[row] ** 2;
  }
  const length = Math.sqrt(squares);
  for (let row = 0; row < unit.length; row++) unit[row] /= length;
  return length > 0 ? unit : null;
}

/** The Haar transform, coarsest terms first. It keeps distances, and moves most of a smooth column to the front. */
function haar(values: Float64Array): Float32Array {
  const terms = new Float32Array(values.length);
  for (let size = values.length; size > 1; size = Math.ceil(size / 2)) {
    const sums = Math.ceil(size / 2);
    for (let pair = 0; 2 * pair + 1 < size; pair++) {
      terms[sums + pair] = (values[2 * pair] - values[2 * pair + 1]) * Math.SQRT1_2;
      values[pair] = (values[2 * pair] + values[2 * pair + 1]) * Math.SQRT1_2;
    }
    if (size % 2) values[sums - 1] = values[size - 1];
  }
  terms[0] = values[0];
  return terms;
}

/** For unit vectors |a ∓ b|² = 2 (1 ∓ r). Most pairs pass the limit on both within a few terms. */
function areCorrelated(one: Float32Array, other: Float32Array): boolean {
  const limit = 2 * (1 - MOST_CORRELATION);
  let apart = 0;
  let together = 0;
  for (let at = 0; at < one.length; at++) {
    const difference = one[at] - other[at];
    const total = one[at] + other[at];
    apart += difference * difference;
    together += total * total;
    if (apart >= limit && together >= limit) return false;
  }
  return true;
}

/** The indices of the columns that vary and are not correlated beyond ±0.97 (Pearson) with an earlier one kept. */
export function distinctColumns(columns: Float32Array[]): number[] {
  const kept: Float32Array[] = [];
  return [...columns.keys()].filter((index) => {
    const unit = standardised(columns[index]);
    if (!unit) return false;
    const terms = haar(unit);
    if (kept.some((earlier) => areCorrelated(terms, earlier))) return false;
    kept.push(terms);
    return true;
  });
}
