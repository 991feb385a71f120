// Features that ignore the order of the values.
import { mean, quantileOfSorted } from '../numerics/summaries.ts';
import { scratch } from './buffers.ts';
import { type Calculator, decimal, family, percent, range, single } from './calculator.ts';
import type { Sample } from './sample.ts';

export const DECILES = [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9];
const LARGEST = 7;
const FAR = 1e12;

function countBetween({ values, length }: Sample, low: number, high: number): number {
  let count = 0;
  for (let index = 0; index < length; index++) count += +(values[index] >= low) & +(values[index] <= high);
  return count;
}

const countEqual = (sample: Sample, value: number) => countBetween(sample, value, value);
const median = (sample: Sample) => quantileOfSorted(sample.sorted, 0.5);

function shareBeyond({ centred, length, deviation }: Sample, deviations: number): number {
  const limit = deviations * deviation;
  let count = 0;
  for (let index = 0; index < length; index++) count += +(Math.abs(centred[index]) > limit);
  return count / length;
}

/** The adjusted Fisher-Pearson coefficients G1 and G2. */
const shape: Calculator = {
  features: [
    ['skewness', 'Skewness of {}'],
    ['kurtosis', 'Weight of extreme values (kurtosis) in {}'],
  ],
  fill({ centred, length: n, variance, deviation }, out, at) {
    let third = 0;
    let fourth = 0;
    for (let index = 0; index < n; index++) {
      const score = centred[index] / deviation;
      third += (score * score * score) / n;
      fourth += (score * score * score * score) / n;
    }
    const skewness = (third * Math.sqrt(n * (n - 1))) / (n - 2);
    const kurtosis = (((n + 1) * (fourth - 3) + 6) * (n - 1)) / ((n - 2) * (n - 3));
    out[at] = n < 3 ? NaN : variance === 0 ? 0 : skewness;
    out[at + 1] = n < 4 ? NaN : variance === 0 ? 0 : kurtosis;
  },
};

const repeats: Calculator = {
  features: [
    ['has_duplicate', 'Whether any value of {} repeats'],
    ['percentage_of_reoccurring_values_to_all_values', 'Share of distinct values of {} that repeat'],
    [
      'percentage_of_reoccurring_datapoints_to_all_datapoints',
      'Share of reports of {} with a repeated value',
    ],
    ['sum_of_reoccurring_values', 'Total of the distinct repeated values of {}'],
    ['sum_of_reoccurring_data_points', 'Total of all repeated values of {}'],
    ['ratio_value_number_to_time_series_length', 'Share of distinct values in {}'],
  ],
  fill({ sorted, length }, out, at) {
    let distinct = 0;
    let repeated = 0;
    let distinctTotal = 0;
    let total = 0;
    for (let start = 0, end = 1; start < length; start = end++) {
      while (end < length && sorted[end] === sorted[start]) end++;
      distinct++;
      if (end - start === 1) continue;
      repeated++;
      distinctTotal += sorted[start];
      total += (end - start) * sorted[start];
    }
    out[at] = +(repeated > 0);
    out[at + 1] = repeated / distinct;
    out[at + 2] = (length - distinct + repeated) / length;
    out[at + 3] = distinctTotal;
    out[at + 4] = total;
    out[at + 5] = distinct / length;
  },
};

function meanOfLargest({ sorted, length }: Sample): number {
  if (length <= LARGEST) return NaN;
  let total = 0;
  for (let taken = 0, low = 0, high = length - 1; taken < LARGEST; taken++)
    total += -sorted[low] > sorted[high] ? -sorted[low++] : sorted[high--];
  return total / LARGEST;
}

const BENFORD = range(1, 9).map((digit) => Math.log10(1 + 1 / digit));
const BENFORD_CENTRED = BENFORD.map((share) => share - mean(BENFORD));
const digitSpace = scratch();

function leadingDigit(size: number): number {
  if (size === 0) return 0;
  let scaled = size;
  while (scaled < 1) scaled *= 10;
  while (scaled >= 10 && scaled < Infinity) scaled /= 10;
  // Scaling can round across a whole number; there the slower decimal spelling decides.
  const unsure = !Number.isInteger(size) && Math.abs(scaled - Math.round(scaled)) < 1e-9;
  return unsure ? Number(size.toExponential()[0]) : Math.floor(scaled);
}

function benfordCorrelation({ values, length }: Sample): number {
  const counts = digitSpace(10).fill(0);
  for (let index = 0; index < length; index++) counts[leadingDigit(Math.abs(values[index]))]++;
  const meanCount = (length - counts[0]) / 9;
  let product = 0;
  let observed = 0;
  let expected = 0;
  for (let digit = 1; digit <= 9; digit++) {
    product += (counts[digit] - meanCount) * BENFORD_CENTRED[digit - 1];
    observed += (counts[digit] - meanCount) ** 2;
    expected += BENFORD_CENTRED[digit - 1] ** 2;
  }
  return product / Math.sqrt(observed * expected);
}

const twentieths = (first: number) => range(first, 19).map((step) => step * 0.05);

export const DISTRIBUTION: Calculator[] = [
  single('length', 'Number of values of {}', (sample) => sample.length),
  single('sum_values', 'Total of {}', (sample) => sample.sum),
  single('mean', 'Average of {}', (sample) => sample.mean),
  single('median', 'Median of {}', median),
  single('minimum', 'Lowest value of {}', (sample) => sample.minimum),
  single('maximum', 'Highest value of {}', (sample) => sample.maximum),
  single('absolute_maximum', 'Largest absolute value of {}', (sample) =>
    Math.max(sample.maximum, -sample.minimum),
  ),
  single(
    `mean_n_absolute_max__number_of_maxima_${LARGEST}`,
    `Average of the ${LARGEST} largest values of {}`,
    meanOfLargest,
  ),
  single('abs_energy', 'Sum of squares of {}', (sample) => sample.energy),
  single('root_mean_square', 'Typical size (root mean square) of {}', (sample) =>
    Math.sqrt(sample.energy / sample.length),
  ),
  single('variance', 'Variance of {}', (sample) => sample.variance),
  single('standard_deviation', 'Standard deviation of {}', (sample) => sample.deviation),
  single('variation_coefficient', 'Spread of {} relative to the average', (sample) =>
    sample.mean === 0 ? NaN : sample.deviation / sample.mean,
  ),
  single(
    'variance_larger_than_standard_deviation',
    'Whether the variance of {} exceeds 1',
    (sample) => +(sample.variance > sample.deviation),
  ),
  shape,
  repeats,
  single(
    'has_duplicate_max',
    'Whether the highest value of {} repeats',
    (sample) => +(countEqual(sample, sample.maximum) > 1),
  ),
  single(
    'has_duplicate_min',
    'Whether the lowest value of {} repeats',
    (sample) => +(countEqual(sample, sample.minimum) > 1),
  ),
  single(
    'count_above_mean',
    'Number of above-average values of {}',
    (sample) => sample.length - countBetween(sample, -Infinity, sample.mean),
  ),
  single(
    'count_below_mean',
    'Number of below-average values of {}',
    (sample) => sample.length - countBetween(sample, sample.mean, Infinity),
  ),
  single(
    'count_above__t_0',
    'Share of values of {} at or above zero',
    (sample) => countBetween(sample, 0, Infinity) / sample.length,
  ),
  single(
    'count_below__t_0',
    'Share of values of {} at or below zero',
    (sample) => countBetween(sample, -Infinity, 0) / sample.length,
  ),
  single('benford_correlation', "Fit of the first digits of {} to Benford's law", benfordCorrelation),
  family(
    DECILES,
    (level) => [`quantile__q_${level}`, `${100 * level}th percentile of {}`],
    (sample, level) => quantileOfSorted(sample.sorted, level),
  ),
  family(
    twentieths(0),
    (share) => [
      `symmetry_looking__r_${decimal(share)}`,
      `Symmetry of {} (mean and median within ${percent(share)} of the range)`,
    ],
    (sample, share) => +(Math.abs(sample.mean - median(sample)) < share * (sample.maximum - sample.minimum)),
  ),
  family(
    twentieths(1),
    (share) => [
      `large_standard_deviation__r_${share}`,
      `Whether the spread of {} exceeds ${percent(share)} of the range`,
    ],
    (sample, share) => +(sample.deviation > share * (sample.maximum - sample.minimum)),
  ),
  family(
    [0.5, 1, 1.5, 2, 2.5, 3, 5, 6, 7, 10],
    (deviations) => [
      `ratio_beyond_r_sigma__r_${deviations}`,
      `Share of unusual values of {} (over ${deviations} SD from the average)`,
    ],
    shareBeyond,
  ),
  family(
    [0, 1, -1],
    (value) => [`value_count__value_${value}`, `Number of values of {} equal to ${value}`],
    countEqual,
  ),
  family(
    [
      { name: 'max_1__min_-1', phrase: 'between -1 and 1', low: -1, high: 1 },
      { name: `max_0__min_${decimal(-FAR)}`, phrase: 'below zero', low: -FAR, high: 0 },
      { name: `max_${decimal(FAR)}__min_0`, phrase: 'at or above zero', low: 0, high: FAR },
    ],
    ({ name, phrase }) => [`range_count__${name}`, `Number of values of {} ${phrase}`],
    (sample, { low, high }) => countBetween(sample, low, high) - countEqual(sample, high),
  ),
];
