import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../../src/main/operations/index.ts';
import { readProject } from '../../../src/main/store/read/connection.ts';
import { readDataset } from '../../../src/main/store/read/dataset.ts';
import { loadCorpus } from '../../../src/workers/corpus.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
afterAll(() => workspace.dispose());

const summary = async () => (await workspace.call('project.summary', {}))!;
const search = (query: string) => workspace.call('documents.search', { query });
const read = async (reader) => readProject((await summary()).path, reader);

function add(texts: string[], date = '2020-03-02', create?: string) {
  const lines = texts.map((text, index) =>
    JSON.stringify({ id: `${date}-${index}`, date, country: 'FR', text }),
  );
  const files = [scratch('news.jsonl', lines.join('\n'))];
  return workspace.call('import.commit', { files, choices: { kind: 'documents' }, create });
}

const TEXTS = [
  'The Hôpital has COVID-19 beds',
  'Beds at the school are full',
  'The school is closed',
  'Masks are sold out',
];
beforeAll(() => add(TEXTS, undefined, scratch('news.epidesk')));

test('the same file twice changes nothing', async () => {
  const before = await summary();
  expect((await add(TEXTS)).rows).toMatchObject({ used: 0, repeated: 4 });
  expect(await summary()).toEqual(before);
});

test('forecasts see neither the import nor its places', async () => {
  expect(await summary()).toMatchObject({ revision: 0, places: [{ name: 'France', codes: ['FR', 'FRA'] }] });
  expect((await read(readDataset)).places).toEqual([]);
});

test('search takes words and phrases, and no syntax', async () => {
  const totals = {
    'school beds': 1,
    '"school is"': 1,
    '"is school"': 0,
    'covid-19': 1,
    'beds OR masks': 0,
    'beds* "': 2,
    '%': 0,
  };
  for (const [query, total] of Object.entries(totals)) expect((await search(query)).total, query).toBe(total);
  expect((await search('HOPITAL')).documents[0].spans).toEqual([{ start: 4, end: 11 }]);
});

test('stop words apply without importing again', async () => {
  const words = () => read((database) => loadCorpus(database, 1).words);
  expect(await words()).toEqual(['beds', 'school']);
  await workspace.call('documents.setStopWords', { words: ['School'] });
  expect(await words()).toEqual(['beds']);
  expect((await summary()).collections[0].revision).toBe(2);
});

test('a repeat in a later import is linked to its first', async () => {
  await add([TEXTS[1].toUpperCase()], '2020-03-16');
  expect(await workspace.call('documents.read', { ids: [5, 6] })).toMatchObject([{ originalId: 2 }]);
  const { repeats, counts } = await workspace.call('documents.coverage', {});
  expect([repeats, [...counts]]).toEqual([1, [4, 0, 1]]);
});

test('a cancelled import leaves nothing', async () => {
  const before = await summary();
  const stored = () =>
    readProject(before.path, (database) => database.prepare('SELECT count(*) FROM documents').pluck().get());
  const importing = add(Array.from({ length: 60_000 }, (_, index) => `Report ${index}`));
  await expect.poll(stored, { interval: 2, timeout: 20_000 }).toBeGreaterThan(5);
  for (const { id } of await workspace.call('jobs.list', {})) await workspace.call('jobs.cancel', { id });
  await expect(importing).rejects.toThrow();
  expect([stored(), await summary()]).toEqual([5, before]);
});

test('a refused import leaves no new project', async () => {
  await expect(add([''], undefined, scratch('none.epidesk'))).rejects.toThrow();
  expect(existsSync(scratch('none.epidesk'))).toBe(false);
});
