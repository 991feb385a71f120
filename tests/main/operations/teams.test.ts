import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { readBatch } from '../../../src/formats/batch.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { readProject } from '../../../src/main/store/read/connection.ts';
import { readDocuments } from '../../../src/main/store/read/documents.ts';
import { readDecisions } from '../../../src/main/store/read/labels.ts';
import { isBatchCollection } from '../../../src/main/store/read/teams.ts';
import { Store } from '../../../src/main/store/store.ts';
import { addTopicLabels } from '../../../src/main/store/topics.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
afterAll(() => workspace.dispose());

const LABELS = ['Masks', 'Schools'].map((name) => ({ name, definition: `About ${name}`, mappings: [] }));
const PEOPLE = ['A', 'B', 'C'];
const returned = PEOPLE.map((name) => scratch(`${name}.epibatch`));
const home = scratch('home.epidesk');
let batches: string[];

const isBatchCollectionAt = (path) => readProject(path, (database) => isBatchCollection(database, 1));
const textsOf = async (file) => (await readBatch(file)).documents.map(({ text }) => text);

async function state() {
  const { path, collections } = await call('project.summary', {});
  const decisions = readProject(path, (database) =>
    readDecisions(database, collections[0].id).map(({ documentId, ...decision }) => ({
      ...decision,
      text: readDocuments(database, [documentId])[0].text,
    })),
  );
  const { labels, unsettled } = await call('teams.agreement', {});
  return { decisions, labels, unsettled, documents: collections[0].documents };
}

async function alter(path: string, change) {
  await call('project.close', {});
  const store = new Store(path);
  change(store.database);
  store.close();
  await call('project.open', { path });
}

beforeAll(async () => {
  // The last ten repeat the first ten.
  const rows = Array.from({ length: 40 }, (_, index) => {
    const text = [...'abcdefgh']
      .map((letter) => `${letter}${'xyzuvw'[index % 6]}${'klmno'[Math.floor((index % 30) / 6)]}q`)
      .join(' ');
    return JSON.stringify({ id: `n${index}`, date: '2020-03-02', country: 'FR', text });
  });
  await call('import.commit', {
    files: [scratch('news.jsonl', rows.join('\n'))],
    choices: { kind: 'documents' },
    create: home,
  });
  await call('labels.setScheme', { labels: LABELS });
  batches = (await call('teams.handOut', { annotators: PEOPLE, size: 4, overlap: 50, path: scratch('out') }))
    .files;
  for (const [person, annotator] of PEOPLE.entries()) {
    await call('teams.merge', { files: [batches[person]], create: scratch(`${annotator}.epidesk`) });
    for (const documentId of [1, 2, 3, 4]) {
      const decide = (name) =>
        call('labelling.decide', { annotator, documentId, outcome: 'labelled', labels: [{ name }] });
      await decide('Schools');
      const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
      if (annotator !== 'C') await decide('Masks');
      clock.mockRestore();
    }
    await call('teams.sendBack', { path: returned[person] });
  }
});

test('batches overlap as asked and carry the scheme; the next round takes other articles, each once', async () => {
  const texts = await Promise.all(batches.map(textsOf));
  expect(texts.map(({ length }) => length)).toEqual([4, 4, 4]);
  expect(new Set(texts.flat()).size).toBe(8);
  expect((await readBatch(batches[0])).scheme.labels).toEqual(LABELS);
  await call('project.open', { path: home });
  const next = await call('teams.handOut', { annotators: ['D'], size: 22, path: scratch('out') });
  expect(new Set([...texts.flat(), ...(await textsOf(next.files[0]))]).size).toBe(30);
});

test('files merge in any order and any number of times', async () => {
  await call('teams.merge', { files: returned, create: scratch('all.epidesk') });
  const expected = await state();
  expect(expected.decisions).toHaveLength(20);
  // A and B changed their minds after their clocks went back.
  expect(expected.labels[0]).toMatchObject({ name: 'Masks', used: 2, disputed: 2 });
  const files = [...returned, ...returned, ...batches];
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(files, { minLength: files.length }), async (order) => {
      await call('project.create', { path: scratch(`order${run++}.epidesk`) });
      for (const file of order) await call('teams.merge', { files: [file] });
      expect(await state()).toEqual(expected);
    }),
    { seed: 1, numRuns: 6 },
  );
});

test('a merge is all or nothing', async () => {
  const bytes = readFileSync(returned[0]);
  const edited = (change) =>
    gzipSync(JSON.stringify({ ...JSON.parse(gunzipSync(bytes).toString()), ...change }));
  const cases = [
    [bytes.subarray(0, 100), /damaged/],
    [edited({ documents: [{ text: 5 }] }), /damaged/],
    [edited({ format: 2 }), /newer version/],
    [edited({ collection: 'other' }), /different collections/],
    [gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 }), /over 64 MB/],
  ] as const;
  const path = scratch('none.epidesk');
  for (const [content, message] of cases)
    await expect(
      call('teams.merge', { files: [returned[1], scratch('bad.epibatch', content)], create: path }),
    ).rejects.toThrow(message);
  expect(existsSync(path)).toBe(false);
  await call('project.create', { path });
  // Added while the project is open, because one with a foreign trigger would not open.
  new Sqlite(path)
    .exec(
      `CREATE TRIGGER failing BEFORE INSERT ON label_decisions WHEN new.annotator = 'C' BEGIN SELECT raise(ABORT, 'failed'); END`,
    )
    .close();
  await expect(call('teams.merge', { files: returned })).rejects.toThrow();
  const left = readProject(path, (database) =>
    database
      .prepare('SELECT (SELECT count(*) FROM documents) + (SELECT count(*) FROM label_decisions)')
      .pluck()
      .get(),
  );
  expect(left).toBe(0);
});

test('decisions find their articles at home, are settled, and stay out of later batches', async () => {
  await call('project.open', { path: home });
  expect(await call('teams.merge', { files: returned })).toMatchObject({ documents: 0, decisions: 20 });
  const { disagreements } = await call('teams.agreement', {});
  await call('teams.settle', { documentId: disagreements[0].documentId, annotator: 'D', labels: [] });
  expect((await call('teams.agreement', {})).unsettled).toBe(1);
  const { files } = await call('teams.handOut', { annotators: ['E'], path: scratch('out') });
  expect((await readBatch(files[0])).documents.map(({ decisions }) => decisions)).toEqual(Array(22).fill([]));
});

test('topic names find their topic by its words, and rivals are shown until settled', async () => {
  const name = (modelId, madeBy, name) => (database) => {
    const words = JSON.stringify([{ id: 1, probable: [{ word: 'school', weight: 1 }], distinctive: [] }]);
    const origin = JSON.stringify({ settings: { topics: 1 } });
    database
      .prepare(`INSERT INTO topic_models (id, published, origin, words, history) VALUES (?, 1, ?, ?, '[]')`)
      .run(modelId, origin, words);
    addTopicLabels(database, modelId, [{ topic: 1, name, theme: '', noise: false }], madeBy);
  };
  await alter(scratch('A.epidesk'), name(7, 'A', 'Exams'));
  const files = [scratch('topics.epibatch')];
  await call('teams.sendBack', { path: files[0] });
  await call('project.open', { path: home });
  expect(await call('teams.merge', { files })).toMatchObject({ strayTopicNames: 1 });
  await alter(home, name(1, 'B', 'Schools'));
  expect(await call('teams.merge', { files })).toMatchObject({ topicNames: 1 });
  expect(await call('teams.merge', { files })).toMatchObject({ topicNames: 0 });
  expect((await call('teams.agreement', {})).topicConflicts).toMatchObject([
    { modelId: 1, names: [{ name: 'Exams' }, { name: 'Schools' }] },
  ]);
  await call('teams.settleTopic', { modelId: 1, topic: 1, madeBy: 'A' });
  expect((await call('teams.agreement', {})).topicConflicts).toEqual([]);
});

test('the queue can tell a collection that came as a batch', async () => {
  await call('teams.merge', { files: [batches[0], returned[1]], create: scratch('blind.epidesk') });
  expect(isBatchCollectionAt((await call('project.summary', {})).path)).toBe(true);
  expect(isBatchCollectionAt(home)).toBe(false);
});
