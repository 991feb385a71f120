import { expect, test } from 'vitest';
import { rankPlaces } from '../../../src/methods/briefing/ranking.ts';
import {
  chanceSigns,
  indexSigns,
  measureSigns,
  reproductionSigns,
  silenceSigns,
} from '../../../src/methods/briefing/signs.ts';
import { describeRisingTopics } from '../../../src/methods/briefing/topics.ts';
import { LATEST, viewAsOf } from '../../../src/methods/series/as-of.ts';
import { series, week, weekly } from '../forecast/datasets.ts';

const told = (signs) => signs.map(({ name, text }) => `${name}: ${text}`);

test('weightier reasons come first, and the same reasons where there are more cases', () => {
  const sign = (placeId, kind) => ({ placeId, name: `P${placeId}`, kind, text: kind, screen: 'curves' });
  const signs = [sign(1, 'index'), sign(2, 'index'), sign(2, 'alert'), sign(3, 'index'), sign(4, 'measures')];
  const ranked = rankPlaces(
    signs,
    new Map([
      [1, 100],
      [2, 20],
      [3, 900],
    ]),
  );
  expect(ranked.map(({ name, latest }) => `${name} ${latest}`)).toEqual([
    'P2 20',
    'P3 900',
    'P1 100',
    'P4 null',
  ]);
  expect(ranked[0].reasons.map(({ kind }) => kind)).toEqual(['alert', 'index']);
});

test('a place is silent from one period behind, until that is old news', () => {
  const dataset = weekly(...[30, 29, 5].map((length) => series(length, () => 4)));
  const signs = silenceSigns(viewAsOf(dataset, LATEST).signal('cases'), 'week');
  expect(told(signs)).toEqual(['Place 1: No usable report since 13 Dec 2020']);
});

test('chances name the first week in which the threshold is likely passed, and only a clear rise', () => {
  const place = (name, passing, rising) => ({
    placeId: 1,
    name,
    prospects: passing.map((chance) => ({ passing: chance, rising })),
  });
  const signs = chanceSigns({
    places: [place('A', [0.3, 0.6], 0.55), place('B', [null, null], 0.8), place('C', [0.1, 0.5], null)],
    threshold: { value: 50, rate: false },
    signal: { name: 'cases', unit: '', kind: 'new' },
    step: 'week',
    targetDays: [week(1), week(2)],
  });
  expect(told(signs)).toEqual([
    'A: Chance of passing 50 cases in the week to 14 Jun 2020: 60%',
    'B: Chance of a rise in the week to 7 Jun 2020: 80%',
  ]);
});

test('a reproduction number needs its whole interval above 1, and an index must be rising', () => {
  const place = (name, estimate) => ({ placeId: 1, name, latest: { estimate } });
  const places = [
    place('A', { low: 1.1, median: 1.3, high: 1.5 }),
    place('B', { low: 0.9, median: 2, high: 3 }),
    place('C', 'few-cases'),
  ];
  expect(told(reproductionSigns({ places }))).toEqual(['A: Reproduction number 1.30 (1.10 to 1.50)']);
  const ranking = [
    { name: 'A', change: -9, direction: 'falling' },
    { name: 'B', change: 7.4, direction: 'rising' },
  ];
  expect(told(indexSigns({ ranking, changeOver: 'a week' }))).toEqual(['B: Index up 7 points in a week']);
});

test('measures are judged in the last week, and only where there was news', () => {
  const signs = measureSigns({
    model: 'default',
    places: ['A', 'B', 'C'].map((name, id) => ({ id, name })),
    weeks: [week(0), week(1)],
    labels: ['Masks', 'Schools'],
    probabilities: [0, 0, 0.2, 0.7, 0.9, 0.9, 0.1, NaN, 0, 0, 0.9, 0.9],
    documents: [1, 1, 1, 1, 1, 0],
  });
  expect(told(signs)).toEqual(['A: Likely change of measures by 7 Jun 2020: Schools (70%)']);
});

test('a topic rises only beyond its usual swings, and noise is never named', () => {
  const topics = ['Water', 'Sport', 'Adverts'].map((name, at) => ({ id: at + 1, name, noise: at === 2 }));
  const courses = (length) => ({
    topics: 3,
    weeks: series(length, week),
    overall: series(length, (at) => (at < 8 ? [0.1, at % 2 ? 0.1 : 0.3, 0.1] : [0.3, 0.3, 0.3])).flat(),
  });
  expect(describeRisingTopics(courses(10), topics)).toBe(
    'In the 2 weeks to 2 Aug 2020, more of the news was about “1. Water” (10% to 30%).',
  );
  expect(describeRisingTopics(courses(8), topics)).toContain('no topic rose');
  expect(describeRisingTopics(courses(4), topics)).toBeUndefined();
});
