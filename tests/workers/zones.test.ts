import { expect, test } from 'vitest';
import { zonesOf } from '../../src/workers/ingest/zonal.ts';

const square = (west, size) => [
  [
    [0, 0],
    [size, 0],
    [size, size],
    [0, size],
    [0, 0],
  ].map(([x, y]) => [west + x, y]),
];

test('a merged place gains the area of a neighbour, but not that of its own part again', () => {
  const places = [1, 2, 3].map((id) => ({ id, mergedInto: id === 1 ? null : 1 }));
  const boundaries = new Map([
    [1, [square(0, 2)]],
    [2, [square(2, 2)]],
    [3, [square(0, 1)]],
  ]);
  expect(zonesOf({ project: { places }, boundaries })[0].boundary).toEqual([square(0, 2), square(2, 2)]);
});
