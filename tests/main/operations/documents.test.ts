import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Workspace } from '../../../src/main/operations/index.ts';
import { readProject } from '../../../src/main/store/read/connection.ts';
import { readDataset } from '../../../src/main/store/read/dataset.ts';
import { Dictionary } from '../../../src/methods/text/dictionary.ts';
import { Query } from '../../../src/methods/text/search.ts';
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

test('pages run on from one day to the next, newest first, and accents may differ within a block', async () => {
  const ids = async (query, offset) =>
    (await workspace.call('documents.search', { query, offset, limit: 2 })).documents.map(({ id }) => id);
  expect([await ids('', 0), await ids('', 2), await ids('', 4)]).toEqual([[5, 1], [2, 3], [4]]);
  expect([await ids('beds', 0), await ids('beds', 2)]).toEqual([[5, 1], [2]]);
  const dictionary = new Dictionary();
  const block = dictionary.encode(['un hôpital', '', 'un lit', 'hopital un', 'un hopital']);
  const query = new Query('"un hopital"');
  expect(query.matchesIn(query.spellingsIn(dictionary.terms), block)).toEqual([0, 4]);
});

test('a cancelled import leaves nothing', async () => {
  const before = await summary();
  const stored = () =>
    readProject(before.path, (database) => database.prepare('SELECT count(*) FROM documents').pluck().get());
  // The main thread wakes the reader after each block that it stores, which no timer is sure to catch.
  const { notify } = Atomics;
  const spy = vi.spyOn(Atomics, 'notify').mockImplementation((...waiters) => {
    if (stored() > 5) {
      spy.mockRestore();
      void workspace.call('jobs.list', {}).then(([{ id }]) => workspace.call('jobs.cancel', { id }));
    }
    return notify(...waiters);
  });
  const importing = add(Array.from({ length: 60_000 }, (_, index) => `Report ${index}`));
  await expect(importing).rejects.toMatchObject({ name: 'Cancelled' });
  expect([stored(), await summary()]).toEqual([5, before]);
});

test('documents that a power cut left unpublished are cleared by a job once the project is open', async () => {
  const before = await summary();
  await add(['Half an import'], '2020-04-06');
  await workspace.call('project.close', {});
  new Sqlite(before.path)
    .exec('UPDATE imports SET published = 0 WHERE id = (SELECT max(id) FROM imports)')
    .close();
  const titles = new Set();
  workspace.subscribe((event) => event.jobs?.forEach(({ title }) => titles.add(title)));
  await workspace.call('project.open', { path: before.path });
  expect([...titles]).toEqual(['Clearing an unfinished import']);
  const count = (table) =>
    read((database) => database.prepare(`SELECT count(*) FROM ${table}`).pluck().get());
  expect([await count('documents'), await count('imports')]).toEqual([5, before.imports.length]);
});

test('a refused import leaves no new project', async () => {
  await expect(add([''], undefined, scratch('none.epidesk'))).rejects.toThrow();
  expect(existsSync(scratch('none.epidesk'))).toBe(false);
});
