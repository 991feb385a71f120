// Measures of how irregular a series is.
import { integerScratch, perLength } from './buffers.ts';
import { type Calculator, family, single } from './calculator.ts';
import type { Sample } from './sample.ts';

export const BIN_COUNTS = [2, 3, 5, 10, 100];

const logarithms = perLength((length) =>
  Float64Array.from({ length: length + 1 }, (_, count) => Math.log(count)),
);
const codeSpace = integerScratch();
const pairSpace = integerScratch();
const tripleSpace = integerScratch();
const phraseSpace = integerScratch();
/** One counter for each of the 7! orders of the longest rank pattern. All zero between uses. */
const tallies = new Int32Array(5040);

/** The Shannon entropy of the first `count` codes. */
export function entropyOf(codes: Int32Array, count: number): number {
  const logs = logarithms(codes.length);
  for (let index = 0; index < count; index++) tallies[codes[index]]++;
  let total = 0;
  for (let index = 0; index < count; index++) total += logs[count] - logs[tallies[codes[index]]];
  for (let index = 0; index < count; index++) tallies[codes[index]] = 0;
  return total / count;
}

/** Each value's bin, of equal widths from `low` to `high`. A value on an edge goes to the side named. */
function binned(values: Float64Array, low: number, high: number, bins: number, onEdge: 'lower' | 'upper') {
  const codes = codeSpace(values.length);
  const width = (high - low) / bins;
  if (!(width > 0)) return codes.fill(0);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const nearest = Math.floor((value - low) / width + 0.5);
    const edge = nearest * width + low;
    const below = onEdge === 'lower' ? value <= edge : value < edge;
    codes[index] = Math.max(0, Math.min(bins - 1, nearest - +below));
  }
  return codes;
}

export function binnedEntropy(values: Float64Array, low: number, high: number, bins: number): number {
  return entropyOf(binned(values, low, high, bins, 'upper'), values.length);
}

/** The number of phrases in the LZ78 parse, per value. The phrases form a tree, kept as a table. */
function lempelZiv({ values, length, minimum, maximum }: Sample, bins: number): number {
  const codes = binned(values, minimum, maximum, bins, 'lower');
  const longer = phraseSpace((length + 1) * bins).fill(0);
  let phrases = 0;
  for (let index = 0, phrase = 0; index < length; index++) {
    const slot = phrase * bins + codes[index];
    phrase = longer[slot];
    if (phrase === 0) longer[slot] = ++phrases;
  }
  return phrases / length;
}

/** For each run of two and of three values, how many other runs stay within `deviations` of it. */
function countMatches({ values, length, deviation }: Sample, deviations: number) {
  const tolerance = deviations * deviation;
  const pairs = pairSpace(length).fill(0);
  const triples = tripleSpace(length).fill(0);
  // Counts are kept at the run's last value. Along one gap, each comparison serves three runs.
  for (let gap = 1; gap < length - 1; gap++) {
    for (let end = 0, near = 0, pair = 0; end + gap < length; end++) {
      const close = +(Math.abs(values[end] - values[end + gap]) <= tolerance);
      const triple = pair & close;
      pair = near & close;
      near = close;
      pairs[end] += pair;
      pairs[end + gap] += pair;
      triples[end] += triple;
      triples[end + gap] += triple;
    }
  }
  return { pairs, triples };
}

/** Richman and Moorman's; infinite when runs of two match but no runs of three do. */
function sampleEntropy(sample: Sample): number {
  const { pairs, triples } = countMatches(sample, 0.2);
  let pairTotal = 0;
  let tripleTotal = 0;
  for (let end = 0; end < sample.length; end++) {
    pairTotal += pairs[end];
    tripleTotal += triples[end];
  }
  return Math.log(pairTotal / tripleTotal);
}

/** Pincus's, in which each run also matches itself. */
function approximateEntropy(sample: Sample, deviations: number): number {
  const { length } = sample;
  if (length <= 3) return 0;
  const { pairs, triples } = countMatches(sample, deviations);
  const logs = logarithms(length);
  let pairTotal = 0;
  let tripleTotal = 0;
  for (let end = 1; end < length; end++) pairTotal += logs[pairs[end] + 1] - logs[length - 1];
  for (let end = 2; end < length; end++) tripleTotal += logs[triples[end] + 1] - logs[length - 2];
  return Math.abs(pairTotal / (length - 1) - tripleTotal / (length - 2));
}

export const ENTROPY: Calculator[] = [
  single('binned_entropy__max_bins_10', 'Variety of levels of {}', ({ values, minimum, maximum }) =>
    binnedEntropy(values, minimum, maximum, 10),
  ),
  single('sample_entropy', 'Irregularity of {} (sample entropy)', sampleEntropy),
  ...[0.1, 0.3, 0.5, 0.7, 0.9].map((deviations) =>
    single(
      `approximate_entropy__m_2__r_${deviations}`,
      `Irregularity of {} (ignoring differences up to ${deviations} SD)`,
      (sample) => approximateEntropy(sample, deviations),
    ),
  ),
  family(
    BIN_COUNTS,
    (bins) => [`lempel_ziv_complexity__bins_${bins}`, `Complexity of the course of {} (${bins} levels)`],
    lempelZiv,
  ),
];
