export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** Interpolates between order statistics (Hyndman and Fan's type 7). */
export function quantileOfSorted(sorted: ArrayLike<number>, level: number): number {
  const position = level * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export function median(values: ArrayLike<number>): number {
  return quantileOfSorted(Float64Array.from(values).sort(), 0.5);
}

/** For each of the rising levels, the least value at or below which that share of the weight lies. */
export function weightedQuantiles(
  values: ArrayLike<number>,
  weights: ArrayLike<number>,
  levels: readonly number[],
): number[] {
  const order = Int32Array.from(values, (_, index) => index).sort(
    (one, other) => values[one] - values[other],
  );
  const total = sum(weights);
  let rank = 0;
  let reached = weights[order[0]];
  return levels.map((level) => {
    while (reached < level * total && rank < order.length - 1) reached += weights[order[++rank]];
    return values[order[rank]];
  });
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
