import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { dayOf, formatDay } from '../../../src/domain/day.ts';
import { readBatch } from '../../../src/formats/batch.ts';
import { Pool } from '../../../src/main/jobs/pool.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { readProject } from '../../../src/main/store/read/connection.ts';
import { simulateNews } from '../../../src/methods/simulation/news.ts';
import { prepare } from '../../../src/workers/topics-training.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const project = scratch('office.epidesk');
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
const settings = { collection: 'news', topics: 4 };
const saturdays = (from: number, count: number) =>
  Array.from({ length: count }, (_, week) => dayOf(2021, 1, 2) + 7 * (from + week));

function importRows(name: string, file: string, rows: object[]) {
  const path = scratch(`${file}.jsonl`, rows.map((row) => JSON.stringify(row)).join('\n'));
  return call('import.commit', { files: [path], choices: { kind: 'documents', name } });
}

function articles(documents: number, places: string[], weeks: number[], seed: number) {
  return [...simulateNews({ documents, places, weeks, seed })].map(({ text, day, place }, index) => ({
    id: `${seed}-${index}`,
    text,
    date: formatDay(day),
    country: place,
  }));
}

function storedBundles(modelId: number) {
  return readProject(project, (database) =>
    database.prepare('SELECT kind FROM topic_bundles WHERE model_id = ? ORDER BY kind').pluck().all(modelId),
  );
}

const wordsOf = async (modelId: number) =>
  (await call('topics.view', { modelId })).topics.map(({ probable }) => probable);

/** Calls an operation as the next training starts, and gives that training all the time it needs to save its checkpoint. */
function callOnceTraining(operation: 'topics.stop' | 'project.close'): Promise<unknown> {
  const { run } = Pool.prototype;
  return new Promise((resolve) => {
    const spy = vi.spyOn(Pool.prototype, 'run').mockImplementation(function (name, input, options) {
      if (name !== 'topicTraining.train') return run.call(this, name, input, options);
      spy.mockRestore();
      resolve(call(operation, {}));
      return run.call(this, name, input, { ...options, signal: undefined });
    });
  });
}

const first = articles(300, ['France', 'Spain'], saturdays(0, 6), 1);
let modelId: number;

beforeAll(async () => {
  await call('project.create', { path: project });
  const repeats = first.slice(0, 40).map((row) => ({ ...row, id: `again-${row.id}` }));
  await importRows('news', 'first', [...first, ...repeats]);
  ({ modelId } = await call('topics.train', settings));
});
afterAll(() => workspace.dispose());

test('a model records how it was made, and the same settings reuse it', async () => {
  const { model, topics, measures } = await call('topics.view', { modelId });
  expect(model).toMatchObject({
    finished: true,
    stale: false,
    collection: 'news',
    settings: { topics: 4, seed: 1 },
  });
  expect(topics.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
  expect(topics.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 3);
  expect(measures.distinctive.diversity).toBeGreaterThan(0.25);
  expect(await call('topics.train', settings)).toEqual({ modelId, finished: true });
  expect(storedBundles(modelId)).toEqual(['reading', 'weights']);
});

test('a stopped or cancelled model is usable, and resumes after a restart to the same topics', async () => {
  const uninterrupted = await wordsOf(modelId);
  await call('topics.remove', { modelId });
  const [, stopped] = await Promise.all([callOnceTraining('topics.stop'), call('topics.train', settings)]);
  [{ id: modelId }] = await call('topics.list', {});
  expect(stopped).toEqual({ modelId, finished: false });
  expect((await call('topics.view', { modelId })).measures).not.toBeNull();

  const closed = callOnceTraining('project.close');
  await expect(call('topics.resume', { modelId })).rejects.toThrow(/is kept as it stands/);
  await closed;
  await call('project.open', { path: project });
  expect(storedBundles(modelId)).toEqual(['checkpoint', 'weights']);
  expect((await call('topics.courses', { modelId })).placeNames).toEqual(['France', 'Spain']);

  expect(await call('topics.train', settings)).toEqual({ modelId, finished: true });
  expect(await wordsOf(modelId)).toEqual(uninterrupted);
  expect(storedBundles(modelId)).toEqual(['reading', 'weights']);
});

test('typical articles are distinct, in order, and have the topic’s words marked', async () => {
  const typical = await call('topics.typical', { modelId, topic: 2 });
  expect(new Set(typical.map(({ text }) => text)).size).toBe(20);
  expect(typical).toEqual(typical.toSorted((one, other) => other.share - one.share));
  const [{ text, spans }] = typical;
  expect(spans.length).toBeGreaterThan(0);
  expect(spans.map(({ start, end }) => text.slice(start, end).toLowerCase())).toEqual(
    spans.map(({ word }) => word),
  );
  await expect(call('topics.typical', { modelId, topic: 5 })).rejects.toThrow(/from 1 to 4/);
});

test('a label keeps what a change leaves out, and a name stays text in CSV', async () => {
  await call('topics.name', { modelId, topic: 2, name: '=Schools', theme: 'Closures' });
  await call('topics.name', { modelId, topic: 2, noise: true });
  expect((await call('topics.view', { modelId })).topics[1]).toMatchObject({
    name: '=Schools',
    theme: 'Closures',
    noise: true,
  });
  const rows = parse(await call('topics.table', { modelId, table: 'courses' }), { columns: true });
  expect(rows).toHaveLength(2 * 6 * 4);
  expect(rows[1]).toMatchObject({ location: 'France', date: '2021-01-02', topic: '2', name: "'=Schools" });
});

test('a name is signed only by someone who gave their name', async () => {
  vi.stubEnv('USER', 'account');
  await call('topics.name', { modelId, topic: 2, annotator: 'A' });
  const path = scratch('names.epibatch');
  await call('teams.sendBack', { path });
  vi.unstubAllEnvs();
  expect((await readBatch(path)).topicNames.map(({ madeBy }) => madeBy)).toEqual(['', '', 'A']);
});

test('new documents, weeks and countries get topics without retraining', async () => {
  const foreign = { id: 'foreign', text: 'zzyzx qwrtp', date: '2021-03-01', country: 'Italy' };
  await importRows('news', 'second', [...articles(20, ['Italy'], saturdays(6, 2), 2), foreign]);
  expect((await call('topics.view', { modelId })).application).toMatchObject({ stale: true });
  const rows = parse(await call('topics.table', { modelId, table: 'mixtures' }), { from: 2 });
  expect(rows.at(-1)).toEqual(['foreign', 'Italy', '2021-03-01', '', '', '', '']);
  expect(
    rows
      .at(-2)
      .slice(3)
      .reduce((sum, share) => sum + Number(share), 0),
  ).toBeCloseTo(1, 4);
  expect(await call('topics.view', { modelId })).toMatchObject({
    model: { stale: true },
    application: { stale: false, unread: 1 },
  });
  expect((await call('topics.courses', { modelId })).placeNames).toContain('Italy');
});

test('after retraining, a name is offered to the matching topic', async () => {
  const again = await call('topics.train', settings);
  expect(again.modelId).not.toBe(modelId);
  const { topics } = await call('topics.view', { modelId: again.modelId });
  expect(topics.flatMap(({ name, offered }) => (offered ? [name, offered.name] : []))).toEqual([
    '',
    '=Schools',
  ]);
  expect(await call('topics.acceptOffered', { modelId: again.modelId })).toBe(1);
  expect((await call('topics.view', { modelId: again.modelId })).topics.map(({ name }) => name)).toContain(
    '=Schools',
  );
});

test('a model too big for the memory is refused before it starts', async () => {
  vi.spyOn(process, 'constrainedMemory').mockReturnValueOnce(2 ** 20);
  const request = { project, collectionId: 1, settings: { topics: 4, preset: 'default', seed: 1 } } as const;
  await expect(prepare(request)).rejects.toThrow(/GB of memory.*fewer topics/);
});

test('a model is reused only with the same embeddings', async () => {
  const words = new Set((await wordsOf(modelId)).flat().map(({ word }) => word));
  const lines = [...words].map((word, index) => `${word} ${Math.sin(index)} ${Math.cos(index)} 0.5`);
  const withVectors = { ...settings, path: scratch('vectors.txt', lines.join('\n')) };
  const trained = await call('topics.train', withVectors);
  expect((await call('topics.list', {}))[0]).toMatchObject({
    id: trained.modelId,
    embeddings: { name: 'vectors.txt' },
  });
  expect(await call('topics.train', withVectors)).toEqual(trained);
  expect(await call('topics.train', settings)).not.toEqual(trained);
});

test('the sweep measures every number of topics and is kept', async () => {
  const sweep = await call('topics.sweep', { candidates: [3, 2] });
  expect(sweep.candidates.map(({ topics }) => topics)).toEqual([2, 3]);
  expect(sweep.headline).toContain(`${sweep.recommended} topics`);
  expect(await call('topics.lastSweep', {})).toEqual(sweep);
});

test('another office imports a model with its names, and gets the same mixtures', async () => {
  const path = scratch('model.epitopics');
  await call('topics.export', { modelId, path });
  const here = await call('topics.table', { modelId, table: 'mixtures' });
  await call('project.create', { path: scratch('other.epidesk') });
  for (const file of ['first', 'second']) {
    await call('import.commit', {
      files: [scratch(`${file}.jsonl`)],
      choices: { kind: 'documents', name: 'theirs' },
    });
  }
  const imported = await call('topics.import', { path });
  expect(await call('topics.import', { path })).toEqual(imported);
  expect((await call('topics.view', imported)).topics[1].name).toBe('=Schools');
  expect(await call('topics.table', { ...imported, table: 'mixtures' })).toBe(here);

  await importRows('foreign', 'foreign', [{ id: 1, text: 'zzyzx qwrtp' }]);
  await expect(call('topics.apply', { ...imported, collection: 'foreign' })).rejects.toThrow(/same language/);
  const cut = scratch('cut.epitopics', readFileSync(path).subarray(0, 500));
  await expect(call('topics.import', { path: cut })).rejects.toThrow(/damaged/);
  expect(await call('topics.list', {})).toHaveLength(1);
});

test('the command prints 25 words of each kind for each topic', () => {
  const words = [
    'bin/epidesk.js',
    'topics',
    project,
    '--on',
    'news',
    '--k',
    '4',
    '--name',
    '1=Water',
    '--json',
  ];
  const { topics, measures, backend } = JSON.parse(
    spawnSync(process.execPath, words, { encoding: 'utf8' }).stdout,
  );
  expect(topics.map((topic) => [topic.id, topic.words.length, topic.probableWords.length])).toEqual(
    [1, 2, 3, 4].map((id) => [id, 25, 25]),
  );
  expect(topics[0].name).toBe('Water');
  expect(measures.probable.quality).toBeTypeOf('number');
  expect(backend).toMatch(/^(native|wasm)$/);
});

test('the command settles rival names', () => {
  const epidesk = (command, ...words) =>
    spawnSync(process.execPath, ['bin/epidesk.js', command, project, ...words], { encoding: 'utf8' }).stdout;
  const model = ['--on', 'news', '--k', '4'];
  epidesk('topics', ...model, '--name', '1=Wells', '--annotator', 'B');
  expect(epidesk('agreement')).toContain('"Water — unsigned", "Wells — B"');
  expect(epidesk('topics', ...model, '--settle', '1=')).toContain('1. Water');
  expect(epidesk('agreement')).not.toContain('rival');
});
