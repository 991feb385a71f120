// The objective of sparse filtering and its gradient, for four periods at a time.
// Every row of periods is padded to `rowBytes`, a multiple of 16. `present` is 1 for a period and 0 for padding.

let panel: usize, present: usize, linear: usize, soft: usize, slopes: usize, scales: usize;
let signals: usize, features: usize, rowBytes: usize, softness: f32;

/** `scratch` has room for three rows and one number for each feature. */
export function start(
  signalRows: usize,
  presentRow: usize,
  scratch: usize,
  signalCount: usize,
  featureCount: usize,
  paddedPeriods: usize,
  corner: f32,
): void {
  panel = signalRows;
  present = presentRow;
  signals = signalCount;
  features = featureCount;
  rowBytes = 4 * paddedPeriods;
  softness = corner;
  linear = scratch;
  soft = linear + features * rowBytes;
  slopes = soft + features * rowBytes;
  scales = slopes + features * rowBytes;
}

function total(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    f32x4.extract_lane(lanes, 2) +
    f32x4.extract_lane(lanes, 3)
  );
}

function dot(left: usize, right: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0, end = rowBytes; at < end; at += 16)
    sum = f32x4.add(sum, f32x4.mul(v128.load(left + at), v128.load(right + at)));
  return total(sum);
}

function forward(feature: usize, filter: usize): void {
  const width = rowBytes,
    series = linear + feature * width,
    absolute = soft + feature * width,
    corner = f32x4.splat(softness);
  memory.fill(series, 0, width);
  for (let signal: usize = 0; signal < signals; signal++) {
    const weight = v128.load32_splat(filter + 4 * signal),
      row = panel + signal * width;
    for (let at: usize = 0; at < width; at += 16)
      v128.store(series + at, f32x4.add(v128.load(series + at), f32x4.mul(weight, v128.load(row + at))));
  }
  for (let at: usize = 0; at < width; at += 16) {
    const value = v128.load(series + at);
    const size = f32x4.sqrt(f32x4.add(f32x4.mul(value, value), corner));
    v128.store(absolute + at, f32x4.mul(size, v128.load(present + at)));
    // From here on only the derivative of the size is needed.
    v128.store(series + at, f32x4.div(value, size));
  }
  store<f32>(scales + 4 * feature, 1 / sqrt<f32>(dot(absolute, absolute)));
}

/** Sums ‖f‖₁ / ‖f‖₂ over the periods, and leaves its derivatives by the scaled features f in `slopes`. */
function sumOverPeriods(): f64 {
  const one = f32x4.splat(1),
    width = rowBytes;
  let value: f64 = 0;
  for (let at: usize = 0; at < width; at += 16) {
    let sum = f32x4.splat(0),
      squares = f32x4.sub(one, v128.load(present + at));
    for (let feature: usize = 0; feature < features; feature++) {
      const cell = feature * width + at;
      const scaled = f32x4.mul(v128.load(soft + cell), v128.load32_splat(scales + 4 * feature));
      v128.store(slopes + cell, scaled);
      sum = f32x4.add(sum, scaled);
      squares = f32x4.add(squares, f32x4.mul(scaled, scaled));
    }
    const inverse = f32x4.div(one, f32x4.sqrt(squares)),
      ratio = f32x4.mul(sum, inverse),
      pull = f32x4.mul(ratio, f32x4.mul(inverse, inverse));
    value += total(ratio);
    for (let feature: usize = 0; feature < features; feature++) {
      const cell = slopes + feature * width + at;
      v128.store(cell, f32x4.sub(inverse, f32x4.mul(pull, v128.load(cell))));
    }
  }
  return value;
}

function backward(feature: usize, gradient: usize): void {
  const width = rowBytes,
    slope = slopes + feature * width,
    absolute = soft + feature * width,
    derivative = linear + feature * width,
    scale = load<f32>(scales + 4 * feature),
    along = f32x4.splat(dot(slope, absolute) * scale * scale);
  for (let at: usize = 0; at < width; at += 16) {
    const across = f32x4.sub(v128.load(slope + at), f32x4.mul(along, v128.load(absolute + at)));
    v128.store(slope + at, f32x4.mul(across, v128.load(derivative + at)));
  }
  for (let signal: usize = 0; signal < signals; signal++)
    store<f32>(gradient + 4 * signal, scale * dot(slope, panel + signal * width));
}

/** `filters` and `gradient` are [feature][signal]. */
export function evaluate(filters: usize, gradient: usize): f64 {
  for (let feature: usize = 0; feature < features; feature++)
    forward(feature, filters + 4 * feature * signals);
  const value = sumOverPeriods();
  for (let feature: usize = 0; feature < features; feature++)
    backward(feature, gradient + 4 * feature * signals);
  return value;
}
