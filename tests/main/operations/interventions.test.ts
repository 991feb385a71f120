import { readFileSync } from 'node:fs';
import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { afterAll, expect, test } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { csvText } from '../../../src/formats/exports/csv.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';
import { simulateNews } from '../../../src/methods/simulation/news.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
afterAll(() => workspace.dispose());

const weeks = Array.from({ length: 12 }, (_, week) => dayOf(2021, 1, 2) + 7 * week);
const places = ['France', 'Spain', 'Italy', 'Kenya'];
const simulate = (seed: number) => [...simulateNews({ documents: 200, places, weeks, seed })];
const news = simulate(1);

async function openProject(name: string, articles, reports) {
  await call('project.create', { path: scratch(`${name}.epidesk`) });
  const lines = articles.map(({ text, day, place, measures }) =>
    JSON.stringify({ text, date: formatDay(day), country: place, labels: measures }),
  );
  if (lines.length > 0)
    await call('import.commit', {
      files: [scratch(`${name}.jsonl`, lines.join('\n'))],
      choices: { kind: 'documents', name: 'news' },
    });
  const rows = reports.flatMap(({ day, place, measures }) =>
    measures.map((label) => [place, formatDay(day), label]),
  );
  if (rows.length > 0)
    await call('import.commit', {
      files: [scratch(`${name}.csv`, csvText([['country', 'date', 'label'], ...rows]))],
      choices: { kind: 'interventions' },
    });
}

async function forward(name: string, articles, reports) {
  await openProject(name, articles, reports);
  const path = scratch(`${name}-predictions.csv`);
  const comparison = await call('interventions.compare', {
    train: 'news',
    splitAt: weeks[8],
    seeds: 1,
    path,
  });
  const rows = parse(readFileSync(path), { columns: true });
  const of = (week: number) => rows.filter(({ date }) => date === formatDay(weeks[week]));
  return { comparison, first: of(8), last: of(11) };
}

test('forward predictions ignore later data, and the week’s own records and labels', async () => {
  const original = await forward('original', news, news);
  const later = simulate(2).filter(({ day }) => day > weeks[8]);
  const kept = news.filter(({ day }) => day <= weeks[8]);
  const relabelled = kept.map((article) =>
    article.day > weeks[7]
      ? { ...article, measures: news.find(({ measures }) => measures.length).measures }
      : article,
  );
  const changed = await forward('changed', [...relabelled, ...later], [...relabelled, ...later]);
  expect(original.first.length).toBeGreaterThan(places.length);
  expect(changed.first).toEqual(original.first);
  expect(changed.last).not.toEqual(original.last);
  const scores = Object.fromEntries(
    original.comparison.models.map(({ name, weightedAuprc }) => [name, weightedAuprc]),
  );
  expect(Object.keys(scores)).toHaveLength(12);
  expect(scores.default).toBeGreaterThan(scores['no-text']);
});

test('without records the timeline is zero-shot, and tells no news from no measure', async () => {
  await openProject(
    'labels',
    news.filter(({ place, day }) => place !== 'Kenya' || day <= weeks[9]),
    [],
  );
  await call('interventions.run', {});
  const timeline = await call('interventions.view', {});
  expect(timeline).toMatchObject({ model: 'zero-shot', next: null, stale: false });
  const cell = await call('interventions.cell', {
    placeId: timeline.places[0].id,
    week: weeks[3],
    label: timeline.labels[0],
  });
  expect(cell.articles[0].probability).toBeCloseTo(cell.probability, 3);
  expect(cell.topics.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 2);
  await call('interventions.export', { path: scratch('timeline.xlsx') });
  const rows = utils.sheet_to_json(read(readFileSync(scratch('timeline.xlsx'))).Sheets.Timeline);
  const silent = rows.filter(({ status }) => status === 'no news');
  expect(silent).toHaveLength(2 * timeline.labels.length);
  expect(silent.every((row) => row.location === 'Kenya' && row.probability === undefined)).toBe(true);
  expect(rows.some(({ status }) => status === 'no measure')).toBe(true);
  await expect(call('interventions.compare', {})).rejects.toThrow('recorded measures');
});

test('the timeline uses the topics that the user named, and is stale once an article is labelled anew', async () => {
  await openProject('named', news, []);
  const { modelId } = await call('topics.train', { topics: 3 });
  await call('topics.name', { modelId, topic: 2, name: 'Closures' });
  await call('interventions.run', {});
  const { places, labels } = await call('interventions.view', {});
  const cell = await call('interventions.cell', { placeId: places[0].id, week: weeks[3], label: labels[0] });
  const named = cell.topics.find(({ topic }) => topic === 2);
  expect([cell.topics.length, named.name, named.course[3]]).toEqual([3, 'Closures', named.share]);

  await call('classify.compare', { seeds: 1 });
  expect((await call('topics.list', {})).map(({ id }) => id)).toEqual([modelId, modelId + 1]);
  expect((await call('interventions.view', {})).stale).toBe(false);
  await call('labelling.decide', { annotator: 'A', documentId: 1, outcome: 'labelled', labels: [] });
  expect((await call('interventions.view', {})).stale).toBe(true);
  expect((await call('interventions.lastComparison', { unit: 'document' })).run.stale).toBe(true);
});

test('a week without news takes the probability of the model with no text, and stays out of the finding', async () => {
  const kenya = async (name: string, articles) => {
    await openProject(name, articles, news);
    await call('interventions.run', {});
    await call('interventions.export', { path: scratch(`${name}-timeline.csv`) });
    const rows = parse(readFileSync(scratch(`${name}-timeline.csv`)), { columns: true, bom: true });
    return rows.filter(({ location }) => location === 'Kenya');
  };
  const plain = await kenya('plain', []);
  const silent = await kenya(
    'silent',
    news.filter(({ place, day }) => place !== 'Kenya' || day <= weeks[10]),
  );
  const chances = (rows, week: number) =>
    rows.filter(({ date }) => date === formatDay(weeks[0] + 7 * week)).map(({ probability }) => probability);
  expect(chances(silent, 10)).not.toEqual(chances(plain, 10));
  for (const week of [11, 12]) expect(chances(silent, week)).toEqual(chances(plain, week));
  expect(silent.filter(({ status }) => status === 'no news')).toHaveLength(chances(plain, 11).length);
  const { finding } = await call('interventions.view', {});
  expect(finding).toContain('no news from 1 place.');
  expect(finding).not.toContain('Kenya');
});

test('a stray late record does not make the weeks before it count as tracked', async () => {
  const reports = weeks.flatMap((day) =>
    places.flatMap((place) => [0, 1, 2].map((back) => ({ day: day - back, place, measures: ['Masks'] }))),
  );
  await openProject('stray', [], [...reports, { ...reports[0], day: weeks[11] + 70 }]);
  await call('interventions.run', {});
  expect((await call('interventions.view', {})).weeks).toEqual(weeks);
});

test('without text the timeline uses history, and looks a week ahead', async () => {
  await openProject('records', [], news);
  await call('interventions.run', {});
  const { model, next, weeks: shown, labels } = await call('interventions.view', {});
  expect(model).toBe('no-text');
  expect(next.week).toBe(shown.at(-1) + 7);
  expect(next.probabilities.filter((value) => value > 0 && value < 1)).toHaveLength(
    places.length * labels.length,
  );
  const random = await call('interventions.compare', { split: 'random' });
  expect(random.models[0].weightedSpread).toBeGreaterThan(0);
  const last = () => call('interventions.lastComparison', { unit: 'country-week' });
  expect(await last()).toMatchObject({
    ...random,
    run: { seed: 1, stale: false, settings: { split: 'random' } },
  });
  await call('import.commit', {
    files: [scratch('more.csv', 'country,date,label\nPeru,2021-01-05,Masks')],
    choices: { kind: 'interventions' },
  });
  expect((await last()).run.stale).toBe(true);
  await expect(call('interventions.compare', { splitAt: weeks[0] })).rejects.toThrow('both sides');
});

test('next week’s prediction learns from the cases of the week before', async () => {
  const random = seededRandom(1);
  const long = Array.from({ length: 60 }, (_, week) => weeks[0] + 7 * week);
  const reports = places.flatMap((place) => long.map((day) => ({ place, day, surge: random() < 0.3 })));
  const responses = reports
    .filter(({ surge }) => surge)
    .map(({ place, day }) => ({ place, day: day + 7, measures: ['School measures'] }));
  await openProject('cases', [], responses);
  const rows = reports.map(({ place, day, surge }) => [place, formatDay(day), surge ? 300 : 100]);
  await call('import.commit', {
    files: [scratch('counts.csv', csvText([['location', 'date', 'cases'], ...rows]))],
    choices: { kind: 'counts' },
  });
  const { models } = await call('interventions.compare', { seeds: 1 });
  expect(models[0].name).toBe('next-week');
  expect(models[0].weightedAuprc).toBeGreaterThan(models[1].weightedAuprc + 0.2);
});

test('one country has too few weeks to test its news, and still gains from them', async () => {
  const year = Array.from({ length: 36 }, (_, week) => weeks[0] + 7 * week);
  const own = [...simulateNews({ documents: 150, places: ['Kenya'], weeks: year, seed: 1 })];
  await openProject('one', own, own);
  const { models } = await call('interventions.compare', { seeds: 1 });
  const scoreOf = (wanted) => models.find(({ name }) => name === wanted).weightedAuprc;
  expect(scoreOf('default')).toBeGreaterThan(scoreOf('no-text') + 0.05);
});
