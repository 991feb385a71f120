import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classesOf, layOut } from '../../src/domain/map.ts';

const labels = (values: number[]) => classesOf(values).map(({ label }) => label);

test('classes hold about as many places each, and tell a few cases from none', () => {
  expect(labels([0, 0.1, 0.2, 0.3, 12, 45, 123, 640])).toEqual([
    'Under 12',
    '12 to under 45',
    '45 to under 120',
    '120 to under 640',
    '640 or more',
  ]);
  expect(labels([...Array(30).fill(0), 3])).toEqual(['Under 3', '3 or more']);
  expect(labels([7, 7])).toEqual(['7']);
  expect(labels([NaN])).toEqual([]);
});

test('classes rise, each in its own colour', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -500, max: 5000 }), { minLength: 1 }), (values) => {
      const classes = classesOf(values);
      classes.slice(1).forEach(({ from }, index) => expect(from).toBeGreaterThan(classes[index].from));
      expect(new Set(classes.map(({ colour }) => colour)).size).toBe(classes.length);
    }),
    { seed: 1 },
  );
});

test('longitude narrows away from the equator, and the 180th meridian splits nothing', () => {
  const box = (west: number, east: number) => ({
    placeId: west,
    name: '',
    boundary: [
      [
        [
          [west, 59],
          [east, 59],
          [east, 61],
          [west, 59],
        ],
      ],
    ],
  });
  const wests = (...shapes) =>
    layOut(shapes).geoJson.features.map(({ geometry }) => geometry.coordinates[0][0][0][0]);
  expect(layOut([box(10, 12)]).aspectScale).toBeCloseTo(0.5);
  expect(wests(box(177, 180), box(-180, -178))).toEqual([177, 180]);
  expect(wests(box(-3, -1), box(1, 3))).toEqual([-3, 1]);
});
