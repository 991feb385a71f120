import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { formatOf, migrate, MIGRATIONS } from '../../../src/main/store/migrations.ts';
import { readForecasts, readRuns } from '../../../src/main/store/read/runs.ts';
import { changeData } from '../../../src/main/store/changes.ts';
import { saveRun } from '../../../src/main/store/runs.ts';
import { NewerProject, Store } from '../../../src/main/store/store.ts';
import { scratchFolder } from '../../support/scratch.ts';

const scratch = scratchFolder();
const forecast = {
  model: 'flat',
  origin: 7,
  horizons: 1,
  placeIds: Int32Array.of(3),
  quantiles: Float64Array.from({ length: 23 }, (_, index) => index / 3),
  notes: ['a note'],
};
const run = { method: 'forecast', settings: { seed: 1 }, revision: 0, forecasts: [forecast] };

function created(name: string) {
  Store.create(scratch(name));
  return scratch(name);
}

test('a plain copy of an open, idle project is whole', async () => {
  const store = new Store(created('open.epidesk'));
  const runId = await saveRun(store.database, run);
  store.fold();
  copyFileSync(store.path, scratch('copy.epidesk'));
  const copy = new Store(scratch('copy.epidesk'));
  expect(readForecasts(copy.database, runId)).toEqual([forecast]);
  copy.close();
  store.close();
  expect(['-wal', '-shm', '-lock'].filter((suffix) => existsSync(store.path + suffix))).toEqual([]);
});

test('there is one writer at a time, beside any number of readers', () => {
  const writer = new Store(created('shared.epidesk'));
  expect(() => new Store(writer.path)).toThrow(/open in another EpiDesk window or command/);
  new Store(writer.path, { readOnly: true }).close();
  expect(() => Store.clearWay(writer.path)).toThrow(/open in another/);
  writer.close();
  new Store(writer.path).close();
});

test('a file that is newer, damaged or no project is refused and left as it is', () => {
  const newer = new Sqlite(created('newer.epidesk'));
  newer.pragma(`user_version = ${MIGRATIONS.length + 1}`);
  newer.close();
  new Sqlite(scratch('other.epidesk')).exec('CREATE TABLE notes (text)').close();
  const whole = readFileSync(created('whole.epidesk'));
  const refusals = [
    [scratch('newer.epidesk'), NewerProject],
    [scratch('other.epidesk'), /not an EpiDesk project/],
    [scratch('empty.epidesk', ''), /not an EpiDesk project/],
    [scratch('table.epidesk', 'date,cases\n'.repeat(100)), /not an EpiDesk project/],
    [scratch('cut.epidesk', whole.subarray(0, whole.length / 2)), /damaged/],
    [scratch('scratched.epidesk', Buffer.from(whole).fill(7, 32_768, 65_536)), /damaged/],
  ] as const;
  for (const [path, refusal] of refusals) {
    const before = readFileSync(path);
    expect(() => new Store(path)).toThrow(refusal);
    expect(readFileSync(path).equals(before)).toBe(true);
  }
  expect(() => new Store(scratch('absent.epidesk'))).toThrow(/no project at/);
});

test('migrations run in order, once, and all or not at all', () => {
  const database = new Sqlite(':memory:');
  const first = ['CREATE TABLE a (x)', 'INSERT INTO a VALUES (1)'];
  migrate(database, first);
  expect(() => migrate(database, [...first, 'INSERT INTO a VALUES (2)', 'NONSENSE'])).toThrow();
  migrate(database, first);
  expect(formatOf(database)).toBe(2);
  expect(database.prepare('SELECT x FROM a').pluck().all()).toEqual([1]);
});

test('what was never published is unseen, and gone after reopening', async () => {
  const store = new Store(created('staged.epidesk'));
  await expect(saveRun(store.database, { ...run, forecasts: [forecast, forecast] })).rejects.toThrow();
  await saveRun(store.database, run);
  store.database.exec('UPDATE runs SET published = 0');
  expect(readRuns(store.database)).toEqual([]);
  store.close();
  const again = new Store(store.path);
  expect(again.database.prepare('SELECT count(*) FROM forecasts').pluck().get()).toBe(0);
  again.close();
});

test('a repeated run is kept once, and goes stale when the data change', async () => {
  const store = new Store(created('stale.epidesk'));
  await saveRun(store.database, run);
  await saveRun(store.database, run);
  expect(readRuns(store.database).map(({ stale }) => stale)).toEqual([false]);
  changeData(store.database);
  expect(readRuns(store.database).map(({ stale }) => stale)).toEqual([true]);
  store.close();
});
