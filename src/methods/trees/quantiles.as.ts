// Pinball gradients and leaf quantiles, for four quantile levels at a time.
// A row holds one residual for each level, padded to `rowBytes`, a multiple of 16.
//
// A leaf's quantiles are read from a histogram, with no sorting. A float's leading bits are close to its
// logarithm, so they give four bins to each doubling of a residual's size, on either side of zero.
// A quantile so found has the right sign and is within a quarter of its size; later rounds correct the rest.

const BINS = 256;
const BINS_PER_SIGN = BINS / 2;
const DROPPED_BITS = 21;

let residuals: usize, weights: usize, levels: usize, histogram: usize, rowBytes: usize;
/** The leading bits of the sizes in the bins next to zero. */
let smallest: i32;

/** The bins reach up to `largest`, and 32 doublings down from it. */
export function start(
  rowResiduals: usize,
  rowWeights: usize,
  quantileLevels: usize,
  zeroedBins: usize,
  lanes: usize,
  largest: f32,
): void {
  residuals = rowResiduals;
  weights = rowWeights;
  levels = quantileLevels;
  histogram = zeroedBins;
  rowBytes = 4 * lanes;
  smallest = max(0, (reinterpret<i32>(largest) >> DROPPED_BITS) - BINS_PER_SIGN + 1);
}

/** Each row's weight times the sum over levels of mix × (level − [residual < 0]). A residual of 0 adds nothing. */
export function mixGradients(rows: usize, mix: usize, gradients: usize): void {
  const zero = f32x4.splat(0),
    one = f32x4.splat(1),
    width = rowBytes,
    own = levels;
  for (let row: usize = 0, at = residuals; row < rows; row++) {
    let sum = zero;
    for (let lane: usize = 0; lane < width; lane += 16, at += 16) {
      const residual = v128.load(at);
      const slope = f32x4.sub(v128.load(own + lane), v128.and(f32x4.lt(residual, zero), one));
      sum = f32x4.add(sum, v128.and(f32x4.mul(slope, v128.load(mix + lane)), f32x4.ne(residual, zero)));
    }
    sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
    const total = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
    store<f32>(gradients + 4 * row, total * load<f32>(weights + 4 * row));
  }
}

/** Adds the rows listed from `first` to `last` to the histogram, and returns their weight. */
function count(first: usize, last: usize): f32 {
  const width = rowBytes,
    bins = histogram;
  const lowest = i32x4.splat(smallest),
    highest = i32x4.splat(BINS_PER_SIGN - 1),
    zero = i32x4.splat(0);
  const magnitude = i32x4.splat(i32.MAX_VALUE),
    middle = i32x4.splat(BINS_PER_SIGN);
  let total: f64 = 0;
  for (let at = first; at < last; at += 4) {
    const row = load<u32>(at);
    const weight = load<f32>(weights + 4 * row);
    total += weight;
    for (
      let from = residuals + width * row, end = from + width, to = bins;
      from < end;
      from += 16, to += 16 * BINS
    ) {
      const residual = v128.load(from);
      const leading = i32x4.shr_u(v128.and(residual, magnitude), DROPPED_BITS);
      const size = i32x4.min_s(i32x4.max_s(i32x4.sub(leading, lowest), zero), highest);
      const offsets = i32x4.shl(i32x4.add(v128.xor(size, i32x4.shr_s(residual, 31)), middle), 4);
      let bin = to + i32x4.extract_lane(offsets, 0);
      store<f32>(bin, load<f32>(bin) + weight);
      bin = to + i32x4.extract_lane(offsets, 1);
      store<f32>(bin, load<f32>(bin, 4) + weight, 4);
      bin = to + i32x4.extract_lane(offsets, 2);
      store<f32>(bin, load<f32>(bin, 8) + weight, 8);
      bin = to + i32x4.extract_lane(offsets, 3);
      store<f32>(bin, load<f32>(bin, 12) + weight, 12);
    }
  }
  return f32(total);
}

/** Writes each level's weighted quantile of the residuals of the rows listed from `first` to `last`. */
export function findQuantiles(first: usize, last: usize, quantiles: usize): void {
  const total = f32x4.splat(count(first, last));
  const zero = f32x4.splat(0),
    one = f32x4.splat(1);
  for (let lane: usize = 0, bin = histogram; lane < rowBytes; lane += 16) {
    let wanted = f32x4.mul(total, v128.load(levels + lane));
    let position = f32x4.splat(-f32(BINS_PER_SIGN));
    for (const end = bin + 16 * BINS; bin < end; bin += 16) {
      const weight = v128.load(bin);
      v128.store(bin, zero);
      // Each bin below the quantile adds 1, and its own bin a fraction. pmax turns 0 / 0 into 0.
      position = f32x4.add(position, f32x4.pmin(f32x4.pmax(zero, f32x4.div(wanted, weight)), one));
      wanted = f32x4.sub(wanted, weight);
    }
    const size = f32x4.abs(position);
    const fine = i32x4.trunc_sat_f32x4_s(f32x4.mul(size, f32x4.splat(f32(1 << DROPPED_BITS))));
    const value = i32x4.add(fine, i32x4.splat(smallest << DROPPED_BITS));
    const signed = v128.or(value, v128.xor(position, size));
    v128.store(quantiles + lane, v128.and(signed, f32x4.gt(size, one)));
  }
}

/** Takes `values` off the residuals of the rows listed from `first` to `last`. */
export function subtract(first: usize, last: usize, values: usize): void {
  const width = rowBytes;
  for (let at = first; at < last; at += 4) {
    const row = residuals + width * load<u32>(at);
    for (let lane: usize = 0; lane < width; lane += 16)
      v128.store(row + lane, f32x4.sub(v128.load(row + lane), v128.load(values + lane)));
  }
}
