// Sparse and dense products for the vocabulary-sized tables. Every width is a multiple of 16 floats.
// A sparse matrix is `offsets` (one per row, and one more), `ids` and `weights`.

function floatAt(array: usize, index: usize): f32 {
  return load<f32>(array + 4 * index);
}

function indexAt(array: usize, index: usize): usize {
  return load<u32>(array + 4 * index);
}

function plusScaled(sum: v128, scale: v128, values: v128): v128 {
  return f32x4.add(sum, f32x4.mul(scale, values));
}

function addScaled(target: usize, source: usize, bytes: usize, factor: f32): void {
  const scale = f32x4.splat(factor);
  for (const end = target + bytes; target < end; target += 64, source += 64) {
    v128.store(target, plusScaled(v128.load(target, 0), scale, v128.load(source, 0)), 0);
    v128.store(target, plusScaled(v128.load(target, 16), scale, v128.load(source, 16)), 16);
    v128.store(target, plusScaled(v128.load(target, 32), scale, v128.load(source, 32)), 32);
    v128.store(target, plusScaled(v128.load(target, 48), scale, v128.load(source, 48)), 48);
  }
}

function dot(left: usize, right: usize, bytes: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (const end = left + bytes; left < end; left += 64, right += 64) {
    even = plusScaled(even, v128.load(left, 0), v128.load(right, 0));
    odd = plusScaled(odd, v128.load(left, 16), v128.load(right, 16));
    even = plusScaled(even, v128.load(left, 32), v128.load(right, 32));
    odd = plusScaled(odd, v128.load(left, 48), v128.load(right, 48));
  }
  const sum = f32x4.add(even, odd);
  return (
    f32x4.extract_lane(sum, 0) +
    f32x4.extract_lane(sum, 1) +
    (f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3))
  );
}

/** out = sparse × table */
export function gather(
  offsets: usize,
  ids: usize,
  weights: usize,
  rows: usize,
  table: usize,
  width: usize,
  out: usize,
): void {
  const bytes = width * 4;
  memory.fill(out, 0, rows * bytes);
  for (let row: usize = 0; row < rows; row++, out += bytes)
    for (let entry = indexAt(offsets, row), end = indexAt(offsets, row + 1); entry < end; entry++)
      addScaled(out, table + indexAt(ids, entry) * bytes, bytes, floatAt(weights, entry));
}

/** table += sparseᵀ × dense */
export function scatter(
  offsets: usize,
  ids: usize,
  weights: usize,
  rows: usize,
  dense: usize,
  width: usize,
  table: usize,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++, dense += bytes)
    for (let entry = indexAt(offsets, row), end = indexAt(offsets, row + 1); entry < end; entry++)
      addScaled(table + indexAt(ids, entry) * bytes, dense, bytes, floatAt(weights, entry));
}

/** For each entry, ratio = count / (θ · β of its word). */
export function divideByMixture(
  offsets: usize,
  ids: usize,
  counts: usize,
  rows: usize,
  theta: usize,
  beta: usize,
  width: usize,
  ratios: usize,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++, theta += bytes)
    for (let entry = indexAt(offsets, row), end = indexAt(offsets, row + 1); entry < end; entry++)
      store<f32>(
        ratios + 4 * entry,
        floatAt(counts, entry) / dot(theta, beta + indexAt(ids, entry) * bytes, bytes),
      );
}

/** out += left × right, where left's (row, inner) element is at row × rowStride + inner × innerStride. */
export function multiply(
  left: usize,
  rowStride: usize,
  innerStride: usize,
  rows: usize,
  inners: usize,
  right: usize,
  width: usize,
  out: usize,
): void {
  const bytes = width * 4;
  // 128 rows of `right` stay in the cache.
  for (let first: usize = 0; first < inners; first += 128) {
    const count = min(128, inners - first);
    for (let row: usize = 0; row < rows; row++)
      for (let column: usize = 0; column < bytes; column += 64) {
        let a = f32x4.splat(0),
          b = a,
          c = a,
          d = a;
        let factor = left + 4 * (row * rowStride + first * innerStride);
        let source = right + first * bytes + column;
        for (const end = source + count * bytes; source < end; source += bytes, factor += 4 * innerStride) {
          const scale = v128.load32_splat(factor);
          a = plusScaled(a, scale, v128.load(source, 0));
          b = plusScaled(b, scale, v128.load(source, 16));
          c = plusScaled(c, scale, v128.load(source, 32));
          d = plusScaled(d, scale, v128.load(source, 48));
        }
        const target = out + row * bytes + column;
        v128.store(target, f32x4.add(a, v128.load(target, 0)), 0);
        v128.store(target, f32x4.add(b, v128.load(target, 16)), 16);
        v128.store(target, f32x4.add(c, v128.load(target, 32)), 32);
        v128.store(target, f32x4.add(d, v128.load(target, 48)), 48);
      }
  }
}

/** One sweep of coordinate descent on each row's non-negative least squares, gram × row = wanted. */
export function descend(
  factor: usize,
  wanted: usize,
  rows: usize,
  gram: usize,
  columns: usize,
  width: usize,
): void {
  const bytes = width * 4;
  for (let row: usize = 0; row < rows; row++, factor += bytes, wanted += bytes)
    for (let column: usize = 0; column < columns; column++) {
      const own = gram + column * bytes;
      const change = (floatAt(wanted, column) - dot(factor, own, bytes)) / (floatAt(own, column) + 1e-12);
      store<f32>(factor + 4 * column, max<f32>(1e-9, floatAt(factor, column) + change));
    }
}

/** One step of Adam down `scale` × gradient + `decay` × value. `rate` includes the bias correction. */
export function adam(
  values: usize,
  means: usize,
  squares: usize,
  gradient: usize,
  length: usize,
  rate: f32,
  scale: f32,
  decay: f32,
): void {
  // Keeps idle moments out of the subnormal range, where arithmetic is a hundred times slower.
  const tiny = f32x4.splat(1e-25);
  const rates = f32x4.splat(-rate),
    scales = f32x4.splat(scale),
    decays = f32x4.splat(decay);
  const meanKept = f32x4.splat(0.9),
    meanNew = f32x4.splat(0.1);
  const squareKept = f32x4.splat(0.999),
    squareNew = f32x4.splat(0.001),
    epsilon = f32x4.splat(1e-8);
  for (let at: usize = 0; at < 4 * length; at += 16) {
    const value = v128.load(values + at);
    const slope = plusScaled(f32x4.mul(scales, v128.load(gradient + at)), decays, value);
    const mean = plusScaled(plusScaled(tiny, meanNew, slope), meanKept, v128.load(means + at));
    const square = plusScaled(
      plusScaled(tiny, squareNew, f32x4.mul(slope, slope)),
      squareKept,
      v128.load(squares + at),
    );
    v128.store(means + at, mean);
    v128.store(squares + at, square);
    v128.store(
      values + at,
      plusScaled(value, rates, f32x4.div(mean, f32x4.add(f32x4.sqrt(square), epsilon))),
    );
  }
}
