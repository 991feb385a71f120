import type { Features } from './model.ts';

export interface BinnedFeatures {
  rows: number;
  columns: number;
  bins: Uint8Array;
  cuts: number[][];
}

/** Replaces each value by the number of its quantile bin; 0 is missing. */
export function binFeatures({ values, rows, columns }: Features, { maxBins = 64 } = {}): BinnedFeatures {
  const bins = new Uint8Array(rows * columns);
  const cuts = Array.from({ length: columns }, (_, column) => {
    const own = values.subarray(column * rows, (column + 1) * rows);
    const sorted = own.filter((value) => !Number.isNaN(value)).sort();
    const edges = [
      ...new Set(
        Array.from(
          { length: maxBins },
          (_, bin) => sorted[Math.ceil(((bin + 1) * sorted.length) / maxBins) - 1] ?? 0,
        ),
      ),
    ];
    own.forEach((value, row) => (bins[column * rows + row] = edges.findIndex((edge) => value <= edge) + 1));
    return edges;
  });
  return { rows, columns, bins, cuts };
}
