import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseLabels } from '../../../src/cli/label.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { rankCandidates, samplePool } from '../../../src/methods/labelling/queue.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
afterAll(() => workspace.dispose());

const SCHOOL = 'Every school in the province will close from Monday until the end of the month';
const TEXTS = [SCHOOL, SCHOOL, 'Masks are required on buses', 'The border is open again'];
const next = async (annotator) =>
  (await workspace.call('labelling.next', { annotator, count: 10 })).map(({ givenId }) => givenId).sort();
const decide = async (annotator, givenId, labels, outcome = 'labelled', note = '') => {
  const documentId = await workspace.call('labelling.find', { givenId });
  await workspace.call('labelling.decide', { annotator, documentId, outcome, labels, note });
};

beforeAll(async () => {
  const lines = TEXTS.map((text, at) => JSON.stringify({ id: `d${at}`, date: `2020-03-0${at + 1}`, text }));
  const files = [scratch('news.jsonl', lines.join('\n'))];
  await workspace.call('import.commit', {
    files,
    choices: { kind: 'documents' },
    create: scratch('n.epidesk'),
  });
  await workspace.call('labels.setScheme', { labels: [{ name: 'Schools' }, { name: 'Masks' }] });
});

test('repeats are labelled once, a skip is personal, and undo brings an article back', async () => {
  expect(await next('A')).toEqual(['d0', 'd2', 'd3']);
  await decide('A', 'd1', [{ name: 'schools', change: 'new' }], 'labelled', '=1+1');
  await decide('A', 'd2', [], 'skipped');
  await decide('A', 'd3', []);
  expect(await next('A')).toEqual([]);
  expect(await next('B')).toEqual(['d2']);
  const labelled = async () => (await workspace.call('project.summary', {})).collections[0].labelled;
  expect(await labelled()).toBe(2);
  await workspace.call('labelling.undo', { annotator: 'A' });
  expect(await labelled()).toBe(1);
  expect(await next('A')).toEqual(['d3']);
  expect(await workspace.call('labelling.history', { annotator: 'A' })).toMatchObject({
    labelled: 1,
    skipped: 1,
  });
  expect(await workspace.call('labelling.export', {})).toMatch(
    /\nd1,A,.*,labelled,Schools,new,'=1\+1\nd2,A,.*,skipped,,,\n$/,
  );
});

test('mistakes are refused by name and change nothing', async () => {
  await expect(decide('B', 'd2', [{ name: 'Maks' }])).rejects.toThrow('no label "Maks"');
  await expect(decide('B', 'd9', [])).rejects.toThrow('0 documents with the id "d9"');
  await expect(workspace.call('labelling.undo', { annotator: 'B' })).rejects.toThrow('no decision');
});

test("in a batch, another person's decision leaves an article open", async () => {
  const path = scratch('batches');
  await workspace.call('teams.handOut', { annotators: ['C'], path });
  const files = readdirSync(path).map((name) => join(path, name));
  await workspace.call('teams.merge', { files, create: scratch('batch.epidesk') });
  const all = await next('C');
  await decide('C', all[0], []);
  expect(await next('C')).toEqual(all.slice(1));
  expect(await next('D')).toEqual(all);
});

test('in a large collection the first article comes before the order is learnt', async () => {
  const letters = (index) => [...String(index)].map((digit) => 'abcdefghij'[digit]).join('');
  const lines = Array.from({ length: 2001 }, (_, index) =>
    JSON.stringify({ text: `Report ${letters(index)} school`, labels: index < 30 ? ['Schools'] : undefined }),
  );
  await workspace.call('import.commit', {
    files: [scratch('large.jsonl', lines.join('\n'))],
    choices: { kind: 'documents' },
    create: scratch('large.epidesk'),
  });
  const [first] = await workspace.call('labelling.next', { annotator: 'A' });
  expect(first.id).toBeGreaterThan(30);
  expect(first.suggestions).toEqual([]);
  const [learnt] = await workspace.call('labelling.next', { annotator: 'A', fresh: true });
  expect(learnt.suggestions).toMatchObject([{ name: 'Schools' }]);
});

test('names on the command line may hold commas', () => {
  expect(parseLabels('shops, bars:lifted,Masks', ['Shops, bars', 'Masks'])).toEqual([
    { name: 'Shops, bars', change: 'lifted' },
    { name: 'Masks' },
  ]);
  expect(parseLabels('none', ['Masks'])).toEqual([]);
});

const SUBJECTS = ['school pupil exam', 'border flight airport', 'hospital nurse ward'];

test('without labels, the first articles cover every subject', () => {
  const texts = SUBJECTS.flatMap((text) => Array(10).fill(text));
  const ranked = rankCandidates({ texts: [], marks: new Uint8Array(), labelCount: 2 }, texts, 3);
  expect(ranked.map(({ candidate }) => texts[candidate]).sort()).toEqual(SUBJECTS.toSorted());
});

test('with labels, the doubtful article comes first', () => {
  const texts = Array.from({ length: 40 }, (_, at) => SUBJECTS[at % 2]);
  const marks = Uint8Array.from(texts.flatMap((_, at) => [1 - (at % 2), at % 2]));
  const [first, second] = rankCandidates({ texts, marks, labelCount: 2 }, [SUBJECTS[0], 'school border'], 2);
  expect(first.candidate).toBe(1);
  expect(second.probabilities[0]).toBeGreaterThan(0.9);
});

test('the pool is drawn from the whole collection', () => {
  const pool = samplePool(Array(10_000).keys(), 1000, seededRandom(1));
  expect(new Set(pool).size).toBe(1000);
  expect(pool.filter((id) => id >= 5000).length / 1000).toBeCloseTo(0.5, 1);
});

test('where most articles get no label, a doubtful one comes before those that plainly have none', () => {
  const texts = Array.from({ length: 40 }, (_, at) =>
    at < 4 ? 'schools closed teachers pupils' : 'football match final score',
  );
  const marks = Uint8Array.from(texts.flatMap((_, at) => [Number(at < 4), 0]));
  const candidates = [...Array(20).fill('football match final score'), 'pupils football teachers'];
  const [{ candidate, probabilities }] = rankCandidates({ texts, marks, labelCount: 2 }, candidates, 1);
  expect([candidate, probabilities.length]).toEqual([20, 2]);
});
