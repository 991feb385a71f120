import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf } from '../../../src/domain/day.ts';
import { indexFindings } from '../../../src/methods/index/findings.ts';
import { spreadIndex } from '../../../src/methods/index/spread.ts';

test.each([
  [[5, 5, 5, 5], 100],
  [[9, 0, 0, 0], 0],
  [[4, 4, 0, -3], 50],
  [[4, 2, 1, 1], 87.5],
  [[0, -1], undefined],
  [[7], undefined],
])('the spread of %j is %s', (cases, expected) => expect(spreadIndex(cases)).toBe(expected));

test('the spread depends only on shares, and falls when a place without cases is added', () => {
  const counts = fc.array(fc.integer({ min: 1, max: 1e6 }), { minLength: 2 });
  fc.assert(
    fc.property(counts, (cases) => {
      expect(spreadIndex(cases.map((count) => 3 * count).reverse())).toBeCloseTo(spreadIndex(cases), 9);
      expect(spreadIndex([...cases, 0])).toBeLessThan(spreadIndex(cases));
    }),
    { seed: 1 },
  );
});

function findings(index, spread) {
  const days = index.map((_, week) => dayOf(2024, 1, 7 + 7 * week));
  const places = [
    { name: 'Low', index: [90, 80, 81] },
    { name: 'Late', index: [null, null, 300] },
    { name: 'Silent', index: [null, null, null] },
  ];
  return indexFindings(
    { step: 'week', days, whole: { index }, places },
    spread && { signal: 'cases', days, values: spread, places: 16 },
  );
}

test('the findings give the latest value, its direction and the places in order', () => {
  const { headline, ranking, quadrant } = findings([100, 300, 260], null);
  expect(headline).toBe('On 21 Jan 2024 the index is 260 and falling: down 40 points in a week.');
  expect(ranking).toMatchObject([
    { name: 'Late', change: null },
    { name: 'Low', change: 1, direction: 'steady' },
  ]);
  expect(quadrant).toBeNull();
});

test.each([
  [260, 80, 'strongWidespread'],
  [260, 70, 'strongConcentrated'],
  [150, 80, 'weakWidespread'],
  [150, 70, 'weakConcentrated'],
  [150, null, null],
])('an index of %d with a spread of %s is %s', (index, spread, quadrant) => {
  expect(findings([100, 300, index], [0, 0, spread])).toMatchObject({
    dividers: { index: (400 + index) / 3, spread: 75 },
    quadrant,
  });
});
