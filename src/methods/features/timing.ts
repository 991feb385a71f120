// Where in the window the highs, lows and bulk of the values lie.
import { type Calculator, family, percent, range, single } from './calculator.ts';
import { DECILES } from './distribution.ts';
import type { Sample } from './sample.ts';

const SEGMENTS = 10;

function longestRun({ centred, length }: Sample, side: 1 | -1): number {
  let longest = 0;
  for (let index = 0, run = 0; index < length; index++) {
    run = side * centred[index] > 0 ? run + 1 : 0;
    if (run > longest) longest = run;
  }
  return longest;
}

function countPeaks({ values, length }: Sample, support: number): number {
  let count = 0;
  for (let index = support; index < length - support; index++) {
    const value = values[index];
    let reach = 1;
    while (reach <= support && value > values[index - reach] && value > values[index + reach]) reach++;
    if (reach > support) count++;
  }
  return count;
}

function countCrossings({ values, length }: Sample, level: number): number {
  let count = 0;
  for (let index = 1; index < length; index++)
    count += +(values[index] > level) ^ +(values[index - 1] > level);
  return count;
}

const massQuantiles: Calculator = {
  features: DECILES.map((level) => [
    `index_mass_quantile__q_${level}`,
    `Time taken to reach ${percent(level)} of the total of {}`,
  ]),
  fill({ values, length }, out, at) {
    let total = 0;
    for (let index = 0; index < length; index++) total += Math.abs(values[index]);
    for (let level = 0, taken = 0, mass = 0; level < DECILES.length; level++) {
      while (mass / total < DECILES[level]) mass += Math.abs(values[taken++]);
      out[at + level] = total === 0 ? NaN : taken / length;
    }
  },
};

/** When the length does not divide evenly, the first segments are one value longer. */
function energyShare({ values, length, energy }: Sample, segment: number): number {
  const size = Math.floor(length / SEGMENTS);
  const longer = length % SEGMENTS;
  const start = segment * size + Math.min(segment, longer);
  const end = start + size + +(segment < longer);
  let total = 0;
  for (let index = start; index < end; index++) total += values[index] ** 2;
  return total / energy;
}

export const TIMING: Calculator[] = [
  ...(['maximum', 'minimum'] as const).flatMap((extreme) => {
    const word = extreme === 'maximum' ? 'highest' : 'lowest';
    return [
      single(
        `first_location_of_${extreme}`,
        `When the ${word} value of {} first occurred`,
        (sample) => sample.values.indexOf(sample[extreme]) / sample.length,
      ),
      single(
        `last_location_of_${extreme}`,
        `When the ${word} value of {} last occurred`,
        (sample) => (sample.values.lastIndexOf(sample[extreme]) + 1) / sample.length,
      ),
    ];
  }),
  single('longest_strike_above_mean', 'Longest above-average run of {}', (sample) => longestRun(sample, 1)),
  single('longest_strike_below_mean', 'Longest below-average run of {}', (sample) => longestRun(sample, -1)),
  family(
    [1, 3, 5, 10, 50],
    (support) => [`number_peaks__n_${support}`, `Number of peaks in {} (above the ${support} on each side)`],
    countPeaks,
  ),
  family(
    [0, -1, 1],
    (level) => [`number_crossing_m__m_${level}`, `Number of times {} crossed ${level}`],
    countCrossings,
  ),
  massQuantiles,
  family(
    range(0, SEGMENTS - 1),
    (segment) => [
      `energy_ratio_by_chunks__num_segments_${SEGMENTS}__segment_focus_${segment}`,
      `Concentration of {} in part ${segment + 1} of ${SEGMENTS} of the window`,
    ],
    energyShare,
  ),
];
