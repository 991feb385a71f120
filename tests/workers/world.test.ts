import { expect, test } from 'vitest';
import { outlines } from '../../src/workers/world.ts';

const shapesOf = (...names: string[]) =>
  outlines({ places: names.map((name, index) => ({ id: index + 1, name })) }).shapes;

test('countries are found by name or code, small ones too, and the rest of the world lies around them', () => {
  const shapes = shapesOf('Kenya', 'SGP', 'Kosovo', 'Australia', 'Espagne', 'At sea');
  const ids = shapes.map(({ placeId }) => placeId);
  expect(ids.filter((id) => id > 0).sort()).toEqual([1, 2, 3, 4, 5]);
  expect(new Set(ids).size).toBeGreaterThan(200);
  const kenya = shapes.find(({ placeId }) => placeId === 1).boundary.flat(2);
  expect(kenya.every(([x, y]) => x > 33 && x < 42.5 && Math.abs(y) < 6)).toBe(true);
});

test('no edge runs across the map', () => {
  const rings = shapesOf('Russia', 'Fiji').flatMap(({ boundary }) => boundary.flat());
  const jumps = rings.filter((ring) => ring.some(([x], at) => at > 0 && Math.abs(x - ring[at - 1][0]) > 180));
  expect(jumps).toEqual([]);
});

test('districts are not taken for countries', () => {
  expect(shapesOf('Niger', 'Kano', 'Lagos')).toEqual([]);
});
