import Sqlite from 'better-sqlite3';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { dayOf } from '../../../src/domain/day.ts';
import { Workspace } from '../../../src/main/operations/index.ts';
import { appendDecisions } from '../../../src/main/store/labels.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
afterAll(() => workspace.dispose());
let made = 0;
beforeEach(async () => void (await workspace.call('project.create', { path: scratch(`${++made}.epidesk`) })));

const summary = async () => (await workspace.call('project.summary', {}))!;
const series = () => workspace.call('series.export', {});
const undo = (id) => workspace.call('import.undo', { id });
const importText = (text, choices = { counts: 'new' }) =>
  workspace.call('import.commit', {
    files: [scratch(`${++made}.csv`, text)],
    choices: { kind: 'counts', ...choices },
  });
const counts = (...values) =>
  `location,date,cases\n${values.map((value, week) => `North,2024-01-${String(7 * week + 7).padStart(2, '0')},${value}`).join('\n')}`;
const correct = (value, day = dayOf(2024, 1, 14)) =>
  workspace.call('corrections.add', { placeId: 1, day, value, note: 'By phone' });

test('undoing a later issue restores the earlier, which cannot go first', async () => {
  await importText(counts(5, 9, 7));
  const [before, text] = [await summary(), await series()];
  await importText(`${counts(5, 8, 7, 4)}\nSouth,2024-01-28,3`);
  await expect(undo(1)).rejects.toThrow('First undo import 2');
  await undo(2);
  expect(await series()).toBe(text);
  expect(await summary()).toEqual({ ...before, revision: before.revision + 2 });
  await undo(1);
  expect(await summary()).toMatchObject({ places: [], signals: [], imports: [] });
  await expect(undo(1)).rejects.toThrow('no import 1');
});

test('a place stays for the later import that uses it', async () => {
  await importText(`${counts(5, 9, 7)}\nSouth,2024-01-21,3`);
  await importText('location,population\nNorth,5000', { kind: 'population' });
  await undo(1);
  expect((await summary()).places).toMatchObject([{ name: 'North', populations: [{ people: 5000 }] }]);
  await undo(2);
  expect((await summary()).places).toEqual([]);
});

test('an import can be undone past later ones that do not build on it', async () => {
  await importText('location,population\nNorth,5000', { kind: 'population' });
  await importText(counts(1, 0, 2).replace('cases', 'deaths'));
  await importText(counts(5, 9, 7));
  const cases = await series();
  await importText(counts(1, 0, 2, 1).replace('cases', 'deaths'));
  await expect(undo(2)).rejects.toThrow(/the signal "deaths".*First undo import 4 \(\d+\)\.$/);
  for (const id of [4, 2, 1]) await undo(id);
  expect(await summary()).toMatchObject({
    signals: [{ name: 'cases' }],
    places: [{ name: 'North', populations: [] }],
  });
  expect(await series()).toBe(cases);
});

test('documents can be undone until people label them', async () => {
  const choices = { kind: 'documents', name: 'news' };
  await importText('date,text\n2024-01-01,Schools close across the northern district', choices);
  const [before] = (await summary()).collections;
  const more = 'date,text\n2024-02-01,Markets reopen after a long and quiet winter';
  await importText(more, choices);
  await expect(undo(1)).rejects.toThrow('First undo import 2');
  await undo(2);
  expect((await summary()).collections).toEqual([{ ...before, revision: before.revision + 2 }]);
  await importText(more, choices);
  expect((await summary()).collections[0].documents).toBe(2);
  const database = new Sqlite((await summary()).path);
  appendDecisions(database, [
    {
      key: 'a',
      documentId: 2,
      annotator: 'A',
      madeAt: '2024-03-01T00:00:00Z',
      outcome: 'labelled',
      labels: [],
      note: '',
    },
  ]);
  database.close();
  await expect(undo(3)).rejects.toThrow('labelled 1 document');
});

test('a correction outlasts a repeated slip, and gives way to a revision', async () => {
  await importText(counts(5, 90, 7));
  const { revision } = await summary();
  await correct(9);
  expect((await summary()).revision).toBe(revision + 1);
  await expect(undo(1)).rejects.toThrow('corrected by hand');
  await importText(counts(5, 90, 7, 4));
  expect(await series()).toContain('2024-01-14,9\n');
  await importText(counts(5, 11, 7, 4));
  expect(await series()).toContain('2024-01-14,11\n');
  expect(await workspace.call('corrections.list', {})).toMatchObject([
    { given: 90, value: 9, note: 'By phone', state: 'Report revised since' },
  ]);
});

test('a correction can be unknown, and is withdrawn without loss', async () => {
  await importText(counts(5, 90, 7));
  const text = await series();
  await expect(correct(9, dayOf(2024, 1, 15))).rejects.toThrow('nearest ends on 14 Jan 2024');
  await expect(correct(-1)).rejects.toThrow('below zero');
  await correct(null);
  expect(await series()).toContain('2024-01-14,\n');
  await workspace.call('corrections.withdraw', { id: 1 });
  expect(await series()).toBe(text);
});
