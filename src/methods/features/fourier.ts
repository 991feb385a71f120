// The series as a sum of cycles.
import { perLength, scratch } from './buffers.ts';
import { type Calculator, family, range } from './calculator.ts';
import { BIN_COUNTS, binnedEntropy } from './entropy.ts';
import { meanOf, shared } from './sample.ts';

const COEFFICIENTS = 100;
const LONGEST_SEGMENT = 256;

const circle = perLength((length) => ({
  cosines: Float64Array.from({ length }, (_, step) => Math.cos((2 * Math.PI * step) / length)),
  sines: Float64Array.from({ length }, (_, step) => Math.sin((2 * Math.PI * step) / length)),
}));

const frequencies = (length: number) => Math.floor(length / 2) + 1;

const spectrumSpace = () =>
  perLength((length) => ({
    real: new Float64Array(frequencies(length)),
    imaginary: new Float64Array(frequencies(length)),
  }));

type Spectrum = Record<'real' | 'imaginary', Float64Array>;

/** The discrete Fourier transform by its definition, which at these lengths beats a fast one. */
function transform(values: Float64Array, { real, imaginary }: Spectrum): void {
  const { length } = values;
  const { cosines, sines } = circle(length);
  let size = 0;
  for (let index = 0; index < length; index++) size += Math.abs(values[index]);
  // A part that is only rounding error would swing the phase, so it counts as zero.
  const noise = 1e-14 * size;
  const middle = length % 2 === 0 ? values[length / 2] : 0;
  for (let cycles = 0; cycles < real.length; cycles++) {
    let even = values[0] + (cycles % 2 === 0 ? middle : -middle);
    let odd = 0;
    for (let early = 1, late = length - 1, step = 0; early < late; early++, late--) {
      step += cycles;
      if (step >= length) step -= length;
      even += (values[early] + values[late]) * cosines[step];
      odd += (values[late] - values[early]) * sines[step];
    }
    real[cycles] = Math.abs(even) <= noise ? 0 : even;
    imaginary[cycles] = Math.abs(odd) <= noise ? 0 : odd;
  }
}

const windowSpectrum = spectrumSpace();
const spectrumOf = shared(({ values, length }) => {
  transform(values, windowSpectrum(length));
  return windowSpectrum(length);
});

const magnitude = (real: number, imaginary: number) => Math.sqrt(real * real + imaginary * imaginary);

const cyclePhrase = (aspect: string, cycles: number) =>
  `${aspect} of ${cycles === 1 ? 'one wave' : `${cycles} waves`} in {}`;

function coefficients(
  name: string,
  aspect: string,
  constantPhrase: string,
  part: (real: number, imaginary: number) => number,
): Calculator {
  return {
    features: range(0, COEFFICIENTS - 1).map((cycles) => [
      `fft_coefficient__attr_"${name}"__coeff_${cycles}`,
      cycles === 0 ? constantPhrase : cyclePhrase(aspect, cycles),
    ]),
    fill(sample, out, at) {
      const { real, imaginary } = spectrumOf(sample);
      const count = Math.min(COEFFICIENTS, real.length);
      for (let cycles = 0; cycles < count; cycles++) out[at + cycles] = part(real[cycles], imaginary[cycles]);
      out.fill(NaN, at + count, at + COEFFICIENTS);
    },
  };
}

const moments: Calculator = {
  features: [
    ['centroid', 'Typical speed of cycles in {}'],
    ['variance', 'Spread of cycle speeds in {}'],
    ['skew', 'Lean towards slow cycles in {}'],
    ['kurtosis', 'Dominance of a few cycle speeds in {}'],
  ].map(([moment, phrase]) => [`fft_aggregated__aggtype_"${moment}"`, phrase]),
  fill(sample, out, at) {
    const { real, imaginary } = spectrumOf(sample);
    let total = 0;
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let cycles = 0; cycles < real.length; cycles++) {
      let term = magnitude(real[cycles], imaginary[cycles]);
      total += term;
      first += term *= cycles;
      second += term *= cycles;
      third += term *= cycles;
      fourth += term * cycles;
    }
    const centre = first / total;
    const variance = second / total - centre ** 2;
    const spread = variance < 0.5 ? NaN : variance;
    out[at] = centre;
    out[at + 1] = variance;
    out[at + 2] = (third / total - 3 * centre * variance - centre ** 3) / spread ** 1.5;
    // tsfresh ends this with 3 × centre where the textbook has 3 × centre⁴.
    out[at + 3] =
      ((fourth - 4 * centre * third + 6 * second * centre ** 2) / total - 3 * centre) / spread ** 2;
  },
};

const segmentSpectrum = spectrumSpace();
const segmentSpace = scratch();
const densitySpace = scratch();
const shareSpace = scratch();

/** Welch's one-sided power density: centred, Hann-tapered segments that overlap by half. */
const densityOf = shared(({ values, length }) => {
  const size = Math.min(length, LONGEST_SEGMENT);
  const stride = Math.ceil(size / 2);
  const segments = Math.floor((length - size) / stride) + 1;
  const { cosines } = circle(size);
  const segment = segmentSpace(size);
  const spectrum = segmentSpectrum(size);
  const density = densitySpace(frequencies(size)).fill(0);
  for (let start = 0; start + size <= length; start += stride) {
    const mean = meanOf(values, start, start + size);
    let taperSquares = 0;
    for (let index = 0; index < size; index++) {
      const taper = (1 - cosines[index]) / 2;
      segment[index] = taper * (values[start + index] - mean);
      taperSquares += taper * taper;
    }
    transform(segment, spectrum);
    for (let cycles = 0; cycles < density.length; cycles++) {
      const sides = cycles === 0 || 2 * cycles === size ? 1 : 2;
      const power = spectrum.real[cycles] ** 2 + spectrum.imaginary[cycles] ** 2;
      density[cycles] += (sides * power) / (taperSquares * segments);
    }
  }
  return density;
});

const spectralEntropy: Calculator = {
  features: BIN_COUNTS.map((bins) => [
    `fourier_entropy__bins_${bins}`,
    `Variety of cycle strengths in {} (${bins} levels)`,
  ]),
  fill(sample, out, at) {
    const density = densityOf(sample);
    let lowest = Infinity;
    let highest = 0;
    for (let cycles = 0; cycles < density.length; cycles++) {
      lowest = Math.min(lowest, density[cycles]);
      highest = Math.max(highest, density[cycles]);
    }
    const shares = shareSpace(density.length);
    for (let cycles = 0; cycles < density.length; cycles++) shares[cycles] = density[cycles] / highest;
    for (let index = 0; index < BIN_COUNTS.length; index++)
      out[at + index] = highest > 0 ? binnedEntropy(shares, lowest / highest, 1, BIN_COUNTS[index]) : NaN;
  },
};

export const FOURIER: Calculator[] = [
  coefficients('real', 'Shape', 'Total of {}', (real) => real),
  coefficients('imag', 'Lean', 'Lean of the level of {} (always zero)', (_, imaginary) => imaginary),
  coefficients('abs', 'Strength', 'Size of the total of {}', magnitude),
  coefficients(
    'angle',
    'Timing',
    'Whether the total of {} is negative',
    (real, imaginary) => (Math.atan2(imaginary, real) * 180) / Math.PI,
  ),
  moments,
  family(
    [2, 5, 8],
    (cycles) => [`spkt_welch_density__coeff_${cycles}`, cyclePhrase('Power', cycles)],
    (sample, cycles) => densityOf(sample).at(cycles) ?? NaN,
  ),
  spectralEntropy,
];
