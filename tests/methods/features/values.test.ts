import { describe, expect, test } from 'vitest';
import { extractFeatures, FEATURE_NAMES } from '../../../src/methods/features/index.ts';
import { LeastSquares } from '../../../src/methods/features/least-squares.ts';
import { correlationPValue, unitRootPValue } from '../../../src/methods/features/probabilities.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';

function featuresOf(values) {
  const out = new Float64Array(FEATURE_NAMES.length);
  extractFeatures(Float64Array.from(values), out);
  return Object.fromEntries(FEATURE_NAMES.map((name, index) => [name, out[index]]));
}

function expectFeatures(values, expected, digits = 9) {
  const features = featuresOf(values);
  for (const [name, value] of Object.entries<number>(expected)) {
    if (Number.isFinite(value)) expect(features[name], name).toBeCloseTo(value, digits);
    else expect(features[name], name).toBe(value);
  }
}

const series = (length, value) => Array.from({ length }, (_, index) => value(index));
const entropy = (...shares) => shares.reduce((total, share) => total - share * Math.log(share), 0);

describe('hand-worked windows', () => {
  // Deviations from the mean of 4 are -3, -1, -1, 4 and 1.
  const window = [1, 3, 3, 8, 5];

  test('distribution', () => {
    expectFeatures(window, {
      mean: 4,
      median: 3,
      variance: 28 / 5,
      abs_energy: 108,
      skewness: ((5 / 12) * 36) / 7 ** 1.5,
      kurtosis: ((30 / 24) * 340) / 49 - 8,
      'quantile__q_0.9': 6.8,
      count_above_mean: 2,
      sum_of_reoccurring_data_points: 6,
      percentage_of_reoccurring_values_to_all_values: 1 / 4,
      ratio_beyond_r_sigma__r_1: 2 / 5,
      'range_count__max_1__min_-1': 0,
    });
    expectFeatures([-9, 1, 2, 3, 4, 5, 6, 7], { mean_n_absolute_max__number_of_maxima_7: 36 / 7 });
  });

  test('timing and changes', () => {
    expectFeatures(window, {
      first_location_of_maximum: 3 / 5,
      last_location_of_maximum: 4 / 5,
      longest_strike_below_mean: 3,
      number_peaks__n_1: 1,
      number_crossing_m__m_1: 1,
      'index_mass_quantile__q_0.4': 4 / 5,
      energy_ratio_by_chunks__num_segments_10__segment_focus_3: 64 / 108,
      mean_abs_change: 10 / 4,
      cid_ce__normalize_False: Math.sqrt(38),
      mean_second_derivative_central: -5 / 6,
      'change_quantiles__f_agg_"mean"__isabs_False__qh_0.6__ql_0.0': 1,
      'change_quantiles__f_agg_"var"__isabs_True__qh_1.0__ql_0.0': 38 / 4 - 2.5 ** 2,
    });
  });

  test('trend and correlation', () => {
    expectFeatures(window, {
      'linear_trend__attr_"slope"': 1.3,
      'linear_trend__attr_"intercept"': 1.4,
      'linear_trend__attr_"rvalue"': 13 / Math.sqrt(280),
      'linear_trend__attr_"stderr"': Math.sqrt(11.1 / 30),
      autocorrelation__lag_1: 5 / 28,
      partial_autocorrelation__lag_1: 5 / 28,
      partial_autocorrelation__lag_2: NaN,
      c3__lag_1: (9 + 72 + 120) / 3,
      time_reversal_asymmetry_statistic__lag_2: 3 * (25 - 1),
    });
    expectFeatures([...window, 2, 14], { 'agg_linear_trend__attr_"slope"__chunk_len_5__f_agg_"max"': 6 });
  });

  test('entropies', () => {
    expectFeatures(window, { binned_entropy__max_bins_10: entropy(0.2, 0.4, 0.2, 0.2) });
    // Bandt and Pompe's example.
    expectFeatures([4, 7, 9, 10, 6, 11, 3], {
      permutation_entropy__dimension_3__tau_1: entropy(0.4, 0.4, 0.2),
    });
    expectFeatures([0, 1, 0, 1, 0, 1], {
      lempel_ziv_complexity__bins_2: 3 / 6,
      sample_entropy: Math.log(8 / 4),
      'approximate_entropy__m_2__r_0.1': Math.log(2) - entropy(0.6, 0.4),
    });
    expectFeatures([0, 1, 5, 0, 1, 9], { sample_entropy: Infinity });
  });

  test('first digits are those of the decimal spelling', () => {
    expect(featuresOf([0.3, 0.007, 0.0006, 0.1]).benford_correlation).toBe(
      featuresOf([35, 75, 65, 15]).benford_correlation,
    );
  });
});

describe('simulated truth', () => {
  test('a pure cycle has its strength, phase and power at one frequency', () => {
    expectFeatures(
      series(28, (day) => 5 + 2 * Math.cos((2 * Math.PI * 5 * day) / 28 + Math.PI / 6)),
      {
        'fft_coefficient__attr_"real"__coeff_0': 140,
        'fft_coefficient__attr_"abs"__coeff_5': 28,
        'fft_coefficient__attr_"angle"__coeff_5': 30,
        'fft_coefficient__attr_"abs"__coeff_14': 0,
        'fft_coefficient__attr_"abs"__coeff_15': NaN,
        'fft_aggregated__aggtype_"centroid"': (5 * 28) / 168,
        spkt_welch_density__coeff_5: (2 * 14 ** 2) / 10.5,
        spkt_welch_density__coeff_8: 0,
      },
    );
  });

  test('the wavelet response to a spike is the wavelet', () => {
    const peak = 2 / (Math.sqrt(3 * 20) * Math.PI ** 0.25);
    const spike = series(15, (day) => Number(day === 7));
    expectFeatures(spike, { 'cwt_coefficients__coeff_7__w_20__widths_(2, 5, 10, 20)': peak }, 1);
    const bump = (offset) => Math.exp(-(offset ** 2) / 8);
    expectFeatures(
      series(56, (day) => bump(day - 14) + bump(day - 40)),
      { number_cwt_peaks__n_5: 2 },
    );
  });

  test('an autoregression is recovered and told from a random walk', () => {
    const simulate = (carry) => {
      const random = seededRandom(1);
      let level = 0;
      return series(2000, () => (level = carry * level + randomNormal(random)));
    };
    const pValue = 'augmented_dickey_fuller__attr_"pvalue"__autolag_"AIC"';
    const expected = { ar_coefficient__coeff_1__k_10: 0.6, partial_autocorrelation__lag_2: 0, [pValue]: 0 };
    expectFeatures(simulate(0.6), expected, 1);
    expect(featuresOf(simulate(1))[pValue]).toBeGreaterThan(0.05);
  });

  test('a cubic drift and its equilibrium are recovered', () => {
    // The step is -0.1 x (x - 1)(x - 2).
    let level = 1.1;
    expectFeatures(
      series(20, () => (level -= 0.1 * level * (level - 1) * (level - 2))),
      {
        friedrich_coefficients__coeff_0__m_3__r_30: -0.1,
        friedrich_coefficients__coeff_1__m_3__r_30: 0.3,
        max_langevin_fixed_point__m_3__r_30: 2,
      },
      6,
    );
  });
});

describe('windows with little in them', () => {
  test('one value', () => {
    expectFeatures([4], { mean: 4, variance: 0, mean_change: NaN, 'linear_trend__attr_"slope"': NaN });
  });

  test('rounding gives a flat window no shape', () => {
    expectFeatures(Array(28).fill(0.1), {
      count_below_mean: 0,
      skewness: 0,
      autocorrelation__lag_1: NaN,
      'linear_trend__attr_"rvalue"': NaN,
      'fft_coefficient__attr_"angle"__coeff_3': 0,
    });
  });

  test('zeros', () => {
    expectFeatures(Array(28).fill(0), {
      variation_coefficient: NaN,
      'index_mass_quantile__q_0.1': NaN,
      fourier_entropy__bins_2: NaN,
      ar_coefficient__coeff_1__k_10: 0,
    });
  });
});

test('collinear predictors get the shortest solution', () => {
  const fit = new LeastSquares(Float64Array.of(1, 1, 1, 2, 2, 2, 4, 5, 6), 3, 2);
  expect([...fit.solve().coefficients]).toEqual([expect.closeTo(1), expect.closeTo(2)]);
  expect(fit.rank(2)).toBe(1);
  expect(fit.residualSquares(2)).toBeCloseTo(2);
});

test('p-values match tabled critical values, and keep their digits when small', () => {
  const ofStatistic = (t, freedom) => correlationPValue(t / Math.sqrt(t * t + freedom), freedom);
  expect(ofStatistic(2.5706, 5)).toBeCloseTo(0.05, 4);
  expect(ofStatistic(3.1693, 10)).toBeCloseTo(0.01, 4);
  // With four degrees of freedom p = (1 - r)²(2 + r) / 2.
  expect(correlationPValue(1 - 2 ** -30, 4) / (1.5 * 2 ** -60)).toBeCloseTo(1, 6);
  expect(unitRootPValue(-2.86)).toBeCloseTo(0.05, 3);
});

test('a large level with small changes costs the autoregression no digits', () => {
  const random = seededRandom(2);
  const changes = series(42, () => Math.round(500 * randomNormal(random)));
  const name = 'ar_coefficient__coeff_3__k_10';
  expectFeatures(
    changes.map((change) => change + 1e5),
    { [name]: featuresOf(changes)[name] },
  );
});
