// Histograms and split search for a block of four columns, one in each SIMD lane.
// A row's weight and gradient are 32-bit integers side by side. One 64-bit addition adds both, and sums are
// exact, so a histogram found by subtraction equals one that was built. A bin holds four such pairs.

const BIN_BYTES: usize = 32;
/** Lists of bin offsets: every bin, and those that the rows of a small node fall in. Both start with bin 0. */
const EVERY_BIN = memory.data(512, 16);
const OCCUPIED_BINS = memory.data(512, 16);
const OCCUPIED_FLAGS = memory.data(256, 16);
for (let bin: usize = 0; bin < 256; bin++) store<u16>(EVERY_BIN + 2 * bin, bin * BIN_BYTES);

let order: usize, pairs: usize;
let lambda: f32, alpha: f32, minChildWeight: f32;
let column0: usize, column1: usize, column2: usize, column3: usize, block: i32, binCount: usize;
/** The bins in which the histogram last built is valid. */
let list: usize, listEnd: usize;

/** The penalties are in the integer units of the pairs. */
export function startTree(rowOrder: usize, rowPairs: usize, l2: f32, l1: f32, leastWeight: f32): void {
  order = rowOrder;
  pairs = rowPairs;
  lambda = l2;
  alpha = l1;
  minChildWeight = leastWeight;
}

/** `lanes` lists each column's address and number of bins. */
export function selectBlock(lanes: usize, index: i32): void {
  const own = lanes + 32 * index;
  block = index;
  column0 = load<u32>(own, 0);
  column1 = load<u32>(own, 8);
  column2 = load<u32>(own, 16);
  column3 = load<u32>(own, 24);
  binCount = max(max(load<u32>(own, 4), load<u32>(own, 12)), max(load<u32>(own, 20), load<u32>(own, 28)));
}

function listEveryBin(): void {
  list = EVERY_BIN;
  listEnd = EVERY_BIN + 2 * binCount;
}

function listOccupiedBins(start: usize, end: usize): void {
  for (let at = order + 4 * start, last = order + 4 * end; at < last; at += 4) {
    const row = load<u32>(at);
    store<u8>(load<u8>(column0 + row), 255, OCCUPIED_FLAGS);
    store<u8>(load<u8>(column1 + row), 255, OCCUPIED_FLAGS);
    store<u8>(load<u8>(column2 + row), 255, OCCUPIED_FLAGS);
    store<u8>(load<u8>(column3 + row), 255, OCCUPIED_FLAGS);
  }
  store<u8>(OCCUPIED_FLAGS, 255);
  let next = OCCUPIED_BINS;
  for (let first: usize = 0; first < binCount; first += 64) {
    let mask: u64 = 0;
    for (let part: usize = 0; part < 64; part += 16) {
      mask |= u64(i8x16.bitmask(v128.load(first + part, OCCUPIED_FLAGS))) << part;
      v128.store(first + part, i32x4.splat(0), OCCUPIED_FLAGS);
    }
    for (; mask; mask &= mask - 1, next += 2) store<u16>(next, (first + usize(ctz(mask))) * BIN_BYTES);
  }
  list = OCCUPIED_BINS;
  listEnd = next;
}

/** Sums the rows at positions `start` to `end`. With under 64 rows, only the bins they occupy may be valid. */
export function build(histogram: usize, start: usize, end: usize): void {
  if ((end - start) * 4 < binCount) listOccupiedBins(start, end);
  else listEveryBin();
  for (let at = list, last = listEnd; at < last; at += 2) {
    const bin = histogram + load<u16>(at);
    v128.store(bin, i32x4.splat(0));
    v128.store(bin, i32x4.splat(0), 16);
  }
  const bins0 = column0,
    bins1 = column1,
    bins2 = column2,
    bins3 = column3,
    rowPairs = pairs;
  for (let at = order + 4 * start, last = order + 4 * end; at < last; at += 4) {
    const row = load<u32>(at);
    const pair = load<i64>(rowPairs + 8 * row);
    let bin = histogram + BIN_BYTES * load<u8>(bins0 + row);
    store<i64>(bin, load<i64>(bin) + pair);
    bin = histogram + BIN_BYTES * load<u8>(bins1 + row);
    store<i64>(bin, load<i64>(bin, 8) + pair, 8);
    bin = histogram + BIN_BYTES * load<u8>(bins2 + row);
    store<i64>(bin, load<i64>(bin, 16) + pair, 16);
    bin = histogram + BIN_BYTES * load<u8>(bins3 + row);
    store<i64>(bin, load<i64>(bin, 24) + pair, 24);
  }
}

/** Takes the histogram just built from its parent's, which becomes its sibling's. */
export function subtract(parent: usize, histogram: usize): void {
  for (let at = list, last = listEnd; at < last; at += 2) {
    const from = parent + load<u16>(at);
    const bin = histogram + load<u16>(at);
    v128.store(from, i32x4.sub(v128.load(from), v128.load(bin)));
    v128.store(from, i32x4.sub(v128.load(from, 16), v128.load(bin, 16)), 16);
  }
  listEveryBin();
}

/**
 * Scores each cut by T(G_left)² / (H_left + λ) + T(G_right)² / (H_right + λ), where T shrinks towards 0 by α.
 * `best` holds a score, a lane, a bin and the side for missing values, and is replaced by a higher score.
 */
function scanCuts(histogram: usize, gradient: i32, weight: i32, best: usize, missingLeft: bool): void {
  const zero = i32x4.splat(0);
  const totalGradient = i32x4.splat(gradient),
    totalWeight = i32x4.splat(weight);
  const l2 = f32x4.splat(lambda),
    least = f32x4.splat(minChildWeight),
    shrinks = alpha > 0;
  let low = missingLeft ? v128.load(histogram) : zero;
  let high = missingLeft ? v128.load(histogram, 16) : zero;
  let top = zero,
    topOffset = zero;
  for (let at = list + 2, last = listEnd; at < last; at += 2) {
    const offset = load<u16>(at);
    low = i32x4.add(low, v128.load(histogram + offset));
    high = i32x4.add(high, v128.load(histogram + offset, 16));
    const weights = v128.shuffle<i32>(low, high, 0, 2, 4, 6);
    const gradients = v128.shuffle<i32>(low, high, 1, 3, 5, 7);
    let leftWeight = f32x4.convert_i32x4_s(weights);
    let rightWeight = f32x4.convert_i32x4_s(i32x4.sub(totalWeight, weights));
    let left = f32x4.convert_i32x4_s(gradients);
    let right = f32x4.convert_i32x4_s(i32x4.sub(totalGradient, gradients));
    if (shrinks) {
      left = f32x4.pmax(f32x4.sub(f32x4.abs(left), f32x4.splat(alpha)), zero);
      right = f32x4.pmax(f32x4.sub(f32x4.abs(right), f32x4.splat(alpha)), zero);
    }
    const allowed = f32x4.ge(f32x4.pmin(leftWeight, rightWeight), least);
    leftWeight = f32x4.add(leftWeight, l2);
    rightWeight = f32x4.add(rightWeight, l2);
    const numerator = f32x4.add(
      f32x4.mul(f32x4.mul(left, left), rightWeight),
      f32x4.mul(f32x4.mul(right, right), leftWeight),
    );
    const score = v128.and(f32x4.div(numerator, f32x4.mul(leftWeight, rightWeight)), allowed);
    // Offsets only rise, so the largest that improved the score is the best.
    topOffset = i32x4.max_s(topOffset, v128.and(f32x4.gt(score, top), i32x4.splat(offset)));
    top = f32x4.pmax(top, score);
  }
  if (!v128.any_true(f32x4.gt(top, v128.load32_splat(best)))) return;
  const lanes = memory.data(32, 16);
  v128.store(lanes, top);
  v128.store(lanes, topOffset, 16);
  for (let lane = 0; lane < 4; lane++) {
    const score = load<f32>(lanes + 4 * lane);
    if (score <= load<f32>(best)) continue;
    store<f32>(best, score);
    store<i32>(best, 4 * block + lane, 4);
    store<u32>(best, load<usize>(lanes + 4 * lane, 16) / BIN_BYTES, 8);
    store<i32>(best, load<i32>(histogram + 8 * lane) ? i32(missingLeft) : -1, 12);
  }
}

/** Tries missing values (bin 0) on both sides. The side is recorded as 1 for left, 0 for right, -1 for none seen. */
export function scan(histogram: usize, gradient: i32, weight: i32, best: usize): void {
  scanCuts(histogram, gradient, weight, best, false);
  if (v128.any_true(v128.or(v128.load(histogram), v128.load(histogram, 16))))
    scanCuts(histogram, gradient, weight, best, true);
}

/** Moves the rows that go left to the front, keeping their order, and returns where the others start. */
export function partition(
  start: usize,
  end: usize,
  bins: usize,
  cut: u32,
  missingLeft: bool,
  spare: usize,
): usize {
  // Unsigned subtraction wraps bin 0 round to the far right.
  const shift = u32(!missingLeft);
  let left = order + 4 * start,
    right = spare;
  for (let at = left, last = order + 4 * end; at < last; at += 4) {
    const row = load<u32>(at);
    const step = usize(u32(load<u8>(bins + row)) - shift <= cut - shift) * 4;
    store<u32>(left, row);
    store<u32>(right, row);
    left += step;
    right += 4 - step;
  }
  memory.copy(left, spare, right - spare);
  return (left - order) / 4;
}

/** Writes the total weight and gradient of the rows at positions `start` to `end`. */
export function sum(start: usize, end: usize, total: usize): void {
  let pair: i64 = 0;
  for (let at = order + 4 * start, last = order + 4 * end; at < last; at += 4)
    pair += load<i64>(pairs + 8 * load<u32>(at));
  store<i64>(total, pair);
}
