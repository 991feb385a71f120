import { expect, test } from 'vitest';
import { cohenKappa, krippendorffAlpha } from '../../src/methods/agreement/coefficients.ts';
import { measureAgreement, rivalNames } from '../../src/methods/agreement/index.ts';

const decision = (annotator, documentId, names, outcome = 'labelled') => ({
  key: '',
  madeAt: '',
  note: '',
  annotator,
  documentId,
  outcome,
  labels: names.map((name) => ({ name })),
});
const coded = (annotator, marks) =>
  [...marks].map((mark, at) => decision(annotator, at, mark === '1' ? ['Masks'] : []));

test('kappa: 70% observed and 50% expected give 0.4', () => {
  expect(cohenKappa({ shared: 50, first: 25, second: 30, both: 20 })).toBeCloseTo(0.4, 12);
  expect(cohenKappa({ shared: 5, first: 0, second: 0, both: 0 })).toBeNull();
});

test('alpha with unequal numbers of coders: 1 − 7 × 1 / (5 × 3)', () => {
  const tallies = [
    [3, 3],
    [3, 2],
    [2, 0],
    [1, 1],
  ].map(([coders, yes]) => ({ coders, yes }));
  expect(krippendorffAlpha(tallies)).toBeCloseTo(8 / 15, 12);
});

test('two coders: alpha 1 − 19 × 4 / (6 × 14), kappa (0.6 − 0.56) / 0.44, and settling changes neither', () => {
  const decisions = [...coded('A', '0100000010'), ...coded('B', '1110010000')];
  const before = measureAgreement(decisions, ['Masks', 'Schools']);
  expect(before).toMatchObject({ shared: 10, unsettled: 4, alpha: expect.closeTo(8 / 84, 12) });
  expect(before.labels).toMatchObject([
    { alpha: expect.closeTo(8 / 84, 12), kappa: expect.closeTo(1 / 11, 12), verdict: 'Unreliable' },
    { alpha: null, kappa: null, verdict: 'Not used' },
  ]);
  const after = measureAgreement(
    [...decisions, decision('A', 0, ['Masks'], 'settled')],
    ['Masks', 'Schools'],
  );
  expect(after).toMatchObject({ unsettled: 3, labels: before.labels });
  expect(measureAgreement([...decisions, decision('B', 0, [], 'withdrawn')], ['Masks']).shared).toBe(9);
});

test('topic names are rivals until they are alike or settled', () => {
  const naming = (madeBy, name) => ({ madeBy, name, topic: 1, theme: '', noise: false, madeAt: '' });
  const history = [naming('A', 'Old'), naming('B', 'Schools'), naming('A', 'Exams')];
  expect(rivalNames(history).map(({ name }) => name)).toEqual(['Schools', 'Exams']);
  expect(rivalNames([...history, naming('B', 'Exams')])).toEqual([]);
  expect(rivalNames([...history, naming('(settled)', 'Schools')])).toEqual([]);
});
