import { expect, test } from 'vitest';
import { placeUse, withAnswer, withColumn, withPlace } from '../../src/renderer/ingest/choices.ts';

const date = { header: 'Onset', role: 'date' };
const cases = { header: 'Ill', role: 'signal', signal: { name: 'ill', kind: 'new' } };
const deaths = { header: 'Deaths', role: 'signal', signal: { name: 'deaths', kind: 'new' } };
const spare = { header: 'Reported', role: null };
const change = (answers: object, column: object, use: string | null) =>
  withColumn(answers, { columns: [date, cases, deaths, spare] } as any, column as any, use);

test('a role moves to the chosen column, and the detected signals stay', () => {
  expect(change({}, spare, 'date').columns).toEqual({ date: 'Reported', ill: 'Ill', deaths: 'Deaths' });
});

test('a column set aside is not detected again', () => {
  expect(change({ columns: { code: '' } }, date, null).columns).toMatchObject({ date: '', code: '' });
});

test('a renamed signal keeps its kind', () => {
  const { columns, countsBySignal } = change({ countsBySignal: { ill: 'cumulative' } }, cases, 'cases');
  expect(columns).toMatchObject({ ill: '', cases: 'Ill' });
  expect(countsBySignal).toEqual({ cases: 'cumulative' });
});

test('a signal spread over the columns of a wide table is renamed without being pinned to one', () => {
  const spread = ['North', 'South'].map((header) => ({ ...cases, header }));
  const answers = withColumn({}, { columns: [date, ...spread] } as any, spread[0] as any, 'measles');
  expect(answers).toEqual({ name: 'measles', columns: { date: 'Onset' } });
});

test('a ready answer adds to earlier ones', () => {
  const merged = withAnswer({ drop: ['A'], aliases: { B: 'C' } }, { drop: ['D'], aliases: { E: 'C' } });
  expect(merged).toEqual({ drop: ['A', 'D'], aliases: { B: 'C', E: 'C' } });
});

test('the latest choice for a place replaces the one before', () => {
  const merged = withPlace(withPlace({}, 'Camp', 'left-out'), 'Camp', { into: 'Harbour' });
  expect(merged).toEqual({ drop: [], aliases: { Camp: 'Harbour' } });
  expect(placeUse(withPlace(merged, 'Camp', 'own'), 'Camp')).toBe('own');
});
