/**
 * A type 7 quantile, interpolated from the nearer neighbour. As a bin edge it decides on which side
 * a value falls, so it has to round as NumPy's does, which `quantileOfSorted` does not.
 */
export function quantileEdge(sorted: Float64Array, level: number): number {
  const position = level * (sorted.length - 1);
  const share = position - Math.floor(position);
  const low = sorted[Math.floor(position)];
  const high = sorted[Math.ceil(position)];
  return share < 0.5 ? low + (high - low) * share : high - (high - low) * (1 - share);
}
