import { expect, test } from 'vitest';
import { parentView } from '../../../src/methods/series/hierarchy.ts';

const place = (id, name, parentId = null) => ({
  id,
  name,
  parentId,
  mergedInto: null,
  leftOut: false,
  populations: [],
});
const places = [place(1, 'North'), place(2, 'Bombali', 1), place(3, 'Kambia', 1), place(4, 'Freetown')];

/** Daily values from day 0 by place id; null is unknown. */
function summed(values, { known = places, kind = 'new', unit = '' } = {}) {
  const series = Object.entries(values).map(([id, own]) => {
    const days = Int32Array.from(own.keys()).filter((day) => own[day] !== null);
    const value = Float64Array.from(days, (day) => own[day]);
    return {
      placeId: Number(id),
      firstDay: days,
      lastDay: days,
      reportDays: days,
      value,
      population: 100 * Number(id),
    };
  });
  const view = parentView({ signal: { name: 'cases', kind, unit }, places: series, repairs: [] }, known);
  return view.places.map(({ name, population, lastDay, value }) =>
    [name, population, ...Array.from(value, (count, at) => `${lastDay[at]}:${count}`)].join(' '),
  );
}

test('a province is the sum of its districts, and unknown wherever one of them is', () => {
  expect(summed({ 2: [1, 2, 3, 4, 5], 3: [null, 10, null, 30], 4: [7] })).toEqual([
    'North 500 1:12 3:34',
    'Freetown 400 0:7',
  ]);
});

test('a province that reports itself is counted once', () => {
  expect(summed({ 1: [12, 23], 2: [1, 2, 3], 3: [10, 20, 30] })).toEqual(['North 100 0:12 1:23 2:33']);
});

test('a country above the provinces is not counted beside them', () => {
  const known = [place(1, 'North', 5), ...places.slice(1, 3), place(4, 'Freetown', 5), place(5, 'Country')];
  expect(summed({ 2: [1], 3: [2], 4: [4], 5: [7] }, { known })).toEqual([
    'North 500 0:3',
    'Freetown 400 0:4',
  ]);
});

test('beds add up, and rainfall is averaged', () => {
  expect(summed({ 2: [2], 3: [4] }, { kind: 'level' })).toEqual(['North 500 0:6']);
  expect(summed({ 2: [2], 3: [4] }, { unit: 'mm' })).toEqual(['North 500 0:3']);
});

test('places without parents are refused', () => {
  expect(() => summed({ 4: [1] })).toThrow('choose it as the parent');
});
