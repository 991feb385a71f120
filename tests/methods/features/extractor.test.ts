import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  describeFeature,
  extractFeatures,
  FEATURE_NAMES,
  featureExtractor,
} from '../../../src/methods/features/index.ts';

const settings = { seed: 1, numRuns: 100 };
const windowsOf = (value) =>
  fc
    .array<number>(value, { minLength: 1, maxLength: 60, size: 'max' })
    .map((values) => Float64Array.from(values));
const windows = fc.oneof(
  windowsOf(fc.constantFrom(0, 0, 0, 1, 2)),
  windowsOf(fc.integer({ min: -1000, max: 1e6 }).map((value) => value / 1000)),
);

function run(extract, window, filler = 0) {
  const out = new Float64Array(FEATURE_NAMES.length).fill(filler);
  extract(window, out);
  return out;
}

test('there are 783 names, each with a phrase', () => {
  expect(new Set(FEATURE_NAMES).size).toBe(783);
  for (const index of FEATURE_NAMES.keys())
    expect(describeFeature(index, 'aid in $&')).toContain('aid in $&');
  expect(describeFeature(FEATURE_NAMES.indexOf('linear_trend__attr_"slope"'), 'rain')).toBe('Slope of rain');
});

test('every position is written, whatever came before, and the window is left alone', () => {
  const property = fc.property(windows, windows, (window, other) => {
    const copy = window.slice();
    const first = run(extractFeatures, window, 1);
    run(
      extractFeatures,
      window.map((_, index) => other[index % other.length]),
    );
    expect(run(extractFeatures, window, 2)).toEqual(first);
    expect(window).toEqual(copy);
  });
  fc.assert(property, settings);
});

test('a feature on its own equals that of the full set', () => {
  const extractors = FEATURE_NAMES.map((_, index) => featureExtractor([index]));
  const property = fc.property(windows, (window) => {
    const full = run(extractFeatures, window);
    run(extractFeatures, window.toReversed());
    expect(full.map((_, index) => run(extractors[index], window, -7)[index])).toEqual(full);
  });
  fc.assert(property, { ...settings, numRuns: 20 });
});

test('unwanted calculators do not run', () => {
  const out = run(featureExtractor([FEATURE_NAMES.indexOf('mean')]), Float64Array.of(1, 2, 6), -7);
  expect([...out.filter((value) => value !== -7)]).toEqual([3]);
});

test('features of shape do not depend on the unit', () => {
  const shapes = [...FEATURE_NAMES.keys()].filter((index) =>
    /entropy|location|lempel|strike|peaks|"angle"|"rvalue"|skewness|partial_auto/.test(FEATURE_NAMES[index]),
  );
  const shapeOf = (window) => {
    const out = run(extractFeatures, window);
    return shapes.map((index) => out[index]);
  };
  fc.assert(
    fc.property(windows, (window) => {
      expect(shapeOf(window.map((value) => 1024 * value))).toEqual(shapeOf(window));
    }),
    settings,
  );
});
