import fc from 'fast-check';
import { expect, test } from 'vitest';
import { neighbouringPairs } from '../../../src/methods/geometry/neighbours.ts';
import { simplified } from '../../../src/methods/geometry/outline.ts';
import { square } from '../../support/areas.ts';

const pairsOf = (...rings: number[][][]) =>
  neighbouringPairs(new Map(rings.map((ring, id) => [id, [[ring]]])));

test('a side makes neighbours; a corner and a strait do not', () => {
  expect(pairsOf(square(0, 0), square(1, 0), square(2, 1), square(0, 1.05))).toEqual([[0, 1]]);
});

test('a border needs no vertex in common', () => {
  expect(pairsOf(square(0, 0), square(1, 0.3, 0.2))).toEqual([[0, 1]]);
});

test('a border on the 180th meridian makes neighbours', () => {
  expect(pairsOf(square(179, -17), square(-180, -16.5), square(-180, -15), square(-179, -17))).toEqual([
    [0, 1],
    [1, 3],
  ]);
  expect(pairsOf(square(0, 10), square(359, 10))).toEqual([[0, 1]]);
});

test('a town borders the district that it is drawn on', () => {
  expect(pairsOf(square(0, 0), square(0.4, 0.4, 0.1))).toEqual([[0, 1]]);
});

test('gaps and slivers leave a lattice its neighbours', () => {
  const shifts = fc.array(fc.integer({ min: -30, max: 30 }), { minLength: 72, maxLength: 72 });
  fc.assert(
    fc.property(shifts, fc.integer({ min: -50, max: 50 }), ([...shifts], south) => {
      const rings = Array.from({ length: 9 }, (_, cell) => {
        const corners = square((cell % 3) / 10, south + Math.floor(cell / 3) / 10, 0.1)
          .slice(1)
          .map((point) => point.map((value) => value + shifts.pop()! / 1e5));
        return [...corners, corners[0]];
      });
      expect(pairsOf(...rings).join(' ')).toBe('0,1 0,3 1,2 1,4 2,5 3,4 3,6 4,5 4,7 5,8 6,7 7,8');
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('simplifying drops detail and specks, but never a whole place', () => {
  const dented = [[0, 0], [0.001, 0.5], ...square(0, 0).slice(1)];
  const speck = [square(5, 5, 0.001)];
  expect(simplified([[dented], speck], 0.01)).toEqual([[square(0, 0)]]);
  expect(simplified([speck], 0.01)).toEqual([speck]);
});
