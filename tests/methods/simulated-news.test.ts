import { expect, test } from 'vitest';
import { SUBJECTS } from '../../src/methods/simulation/news-subjects.ts';
import { simulateNews } from '../../src/methods/simulation/news.ts';

const settings = {
  documents: 2000,
  places: ['Calm', 'Struck'],
  weeks: [20_000, 20_007],
  seed: 3,
  intensity: [
    [0, 0],
    [1, 1],
  ],
};
const articles = [...simulateNews(settings)];

test('a seed gives the same finished articles, within the weeks', () => {
  expect([...simulateNews(settings)]).toEqual(articles);
  expect(articles.filter(({ text, day }) => /[{|}]/.test(text) || day < 19_994 || day > 20_007)).toEqual([]);
});

test('subjects follow the outbreak', () => {
  const share = (place: string, name: string) =>
    articles.filter((article) => article.place === place && SUBJECTS[article.subjects[0]].name === name)
      .length / 1000;
  expect(share('Calm', 'Cases')).toBeCloseTo(0.3 / 9.1, 1);
  expect(share('Struck', 'Cases')).toBeCloseTo(4 / 18.6, 1);
  expect(share('Calm', 'Sport')).toBeGreaterThan(3 * share('Struck', 'Sport'));
});

test('all 15 groups of measures occur, and a record lists what its text reports', () => {
  expect(new Set(articles.flatMap(({ measures }) => measures)).size).toBe(15);
  expect(articles.map(({ measures }) => measures.includes('Masks'))).toEqual(
    articles.map(({ text }) => text.includes('Masks are now')),
  );
});
