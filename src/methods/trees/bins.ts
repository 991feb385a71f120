import type { Features } from './model.ts';

/** A table whose values are replaced by bin numbers. Any number of fits can read it. */
export interface BinnedFeatures {
  rows: number;
  columns: number;
  /** Column by column. Bin 0 holds the missing values. */
  bins: Uint8Array;
  /** Each column's number of bins, bin 0 included. */
  binCounts: Uint16Array;
  /** The upper edge of bin b of column c is at `c * edgesPerColumn + b`. */
  edges: Float32Array;
}

export const edgesPerColumn = 256;
const largestFloat32 = 3.4028234663852886e38;
const digitBits = 11;
const digitMask = 2 ** digitBits - 1;

/** Returns a function that lists the rows of a column's finite values in ascending order, by radix sort. */
function rowSorter(rows: number): (values: Float32Array) => Int32Array {
  const keys = new Int32Array(rows);
  const starts = new Int32Array(digitMask + 1);
  let order = new Int32Array(rows);
  let spare = new Int32Array(rows);
  return (values) => {
    const bits = new Int32Array(values.buffer, values.byteOffset, rows);
    let known = 0;
    for (let row = 0; row < rows; row++) {
      // Flipping the sign bit, and every bit of a negative number, makes floats sort as unsigned integers.
      keys[row] = bits[row] ^ ((bits[row] >> 31) | (1 << 31));
      if (Number.isFinite(values[row])) order[known++] = row;
    }
    for (let shift = 0; shift < 32; shift += digitBits) {
      const [from, to] = [order, spare];
      starts.fill(0);
      for (let at = 0; at < known; at++) starts[(keys[from[at]] >>> shift) & digitMask]++;
      for (let digit = 0, start = 0; digit <= digitMask; digit++) {
        const count = starts[digit];
        starts[digit] = start;
        start += count;
      }
      for (let at = 0; at < known; at++) to[starts[(keys[from[at]] >>> shift) & digitMask]++] = from[at];
      [order, spare] = [to, from];
    }
    return order.subarray(0, known);
  };
}

/** Fills one column's bins and edges, and returns its number of bins. */
function binColumn(
  values: Float32Array,
  order: Int32Array,
  maxBins: number,
  bins: Uint8Array,
  edges: Float32Array,
) {
  let distinctLeft = 1;
  for (let at = 1; at < order.length; at++) if (values[order[at]] !== values[order[at - 1]]) distinctLeft++;
  let bin = 1;
  let binStart = 0;
  for (let start = 0, end = 0; start < order.length; start = end, distinctLeft--) {
    const value = values[order[start]];
    while (end < order.length && values[order[end]] === value) end++;
    // A run of equal values opens a new bin if most of it lies past this bin's share of the remaining rows.
    const binsLeft = maxBins - bin;
    const full = ((start + end) / 2 - binStart) * (binsLeft + 1) > order.length - binStart;
    if (start > 0 && (full || distinctLeft <= binsLeft)) {
      const below = values[order[start - 1]];
      const middle = Math.fround((below + value) / 2);
      edges[bin++] = middle < value ? middle : below;
      binStart = start;
    }
    for (let at = start; at < end; at++) bins[order[at]] = bin;
  }
  edges[bin] = largestFloat32;
  return bin + 1;
}

/** Cuts each column into at most `maxBins` bins of about equal count, midway between neighbouring values. */
export function binFeatures({ values, rows, columns }: Features, { maxBins = 255 } = {}): BinnedFeatures {
  if (values.length !== rows * columns)
    throw new RangeError(`${values.length} values do not fill ${rows} rows of ${columns} columns.`);
  if (!(maxBins >= 2 && maxBins <= edgesPerColumn))
    throw new RangeError(`maxBins must be from 2 to ${edgesPerColumn}, not ${maxBins}.`);
  const bins = new Uint8Array(rows * columns);
  const edges = new Float32Array(columns * edgesPerColumn);
  const sortRows = rowSorter(rows);
  const binCounts = Uint16Array.from({ length: columns }, (_, column) => {
    const own = values.subarray(column * rows, (column + 1) * rows);
    return binColumn(
      own,
      sortRows(own),
      Math.min(Math.floor(maxBins), edgesPerColumn - 1),
      bins.subarray(column * rows),
      edges.subarray(column * edgesPerColumn),
    );
  });
  return { rows, columns, bins, binCounts, edges };
}
