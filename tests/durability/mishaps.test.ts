import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { zipSync } from 'fflate';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readTable } from '../../src/formats/tables/read.ts';
import { writeWhole } from '../../src/formats/output-file.ts';
import { Workspace } from '../../src/main/operations/index.ts';
import { formatOf, migrate, MIGRATIONS } from '../../src/main/store/migrations.ts';
import { Store } from '../../src/main/store/store.ts';
import { fit } from '../../src/workers/classify.ts';
import { prepare } from '../../src/workers/topics-training.ts';
import { scratchFolder } from '../support/scratch.ts';
import { countsCsv, damageIn, newsLines, rowCounts, runAndKill } from './support.ts';

const scratch = scratchFolder();
const threads = [];
process.on('worker', (thread) => threads.push(thread));
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
const posix = test.skipIf(process.platform === 'win32');
const counts = {
  files: [scratch('counts.csv', countsCsv(3, 30))],
  choices: { kind: 'counts', counts: 'new', dated: 'end' },
};
const news = { files: [scratch('news.jsonl', newsLines(1500, 1))], choices: { kind: 'documents' } };
const refusal = (pattern) => ({ name: 'Refusal', message: expect.stringMatching(pattern) });
let [folder, project, made] = ['', '', 0];

beforeEach(async () => {
  mkdirSync((folder = scratch(`office${made++}`)));
  await call('import.commit', { ...counts, create: (project = join(folder, 'office.epidesk')) });
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => workspace.dispose());

function epidesk(...words: string[]) {
  const start = ['--import', './tests/support/from-source.ts', 'src/cli/index.ts'];
  return spawnSync(process.execPath, [...start, ...words], { encoding: 'utf8' });
}

test('a job cut short by closing is offered, with its files, and one that was cancelled is not', async () => {
  const unsubscribe = workspace.subscribe((event) => {
    if (event.type === 'jobs' && event.jobs[0]) void call('jobs.cancel', { id: event.jobs[0].id });
  });
  await expect(call('index.run', {}).finally(unsubscribe)).rejects.toMatchObject({ name: 'Cancelled' });
  const cut = call('import.commit', news).catch(({ name }) => name);
  expect(await call('jobs.unfinished', {})).toEqual([]);
  await call('project.close', {});
  expect(await cut).toBe('Cancelled');

  await call('project.open', { path: project });
  expect(await call('jobs.unfinished', {})).toEqual([{ id: 1, title: 'Importing files', files: news.files }]);
  await expect(call('jobs.resume', { id: 1 })).rejects.toMatchObject(refusal(/reads .*news\.jsonl/));
  renameSync(news.files[0], scratch('away'));
  await expect(call('jobs.resume', { id: 1, readFiles: true })).rejects.toMatchObject(refusal(/news\.jsonl/));
  renameSync(scratch('away'), news.files[0]);
  await call('project.close', {});

  expect(epidesk('resume', project)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(news.files[0]),
  });
  expect(rowCounts(project).documents).toBe(0);
  expect(epidesk('resume', project, '--yes').stdout).toBe('Importing files: finished.\n');
  expect(rowCounts(project)).toMatchObject({ documents: 1500, imports: 2 });
});

test('a stored job is only data', async () => {
  await call('project.close', {});
  const path = join(folder, 'written');
  const store = new Store(project);
  const add = store.database.prepare(
    'INSERT INTO unfinished_jobs (operation, input, running) VALUES (?, ?, 0)',
  );
  add.run('project.saveCopy', JSON.stringify({ path }));
  add.run('import.commit', JSON.stringify({ ...counts, create: path }));
  add.run('constructor', '{}');
  add.run('index.run', '{');
  add.run('forecast.run', JSON.stringify({ path }));
  store.close();
  await call('project.open', { path: project });
  expect(await call('jobs.unfinished', {})).toMatchObject([{ id: 5 }]);
  for (const id of [1, 2, 3, 4, 5])
    await expect(call('jobs.resume', { id, readFiles: true })).rejects.toMatchObject({ name: 'Refusal' });
  expect(existsSync(path)).toBe(false);
  await call('jobs.discard', { id: 5 });
  expect(await call('jobs.unfinished', {})).toEqual([]);
});

test('a full disk refuses an import, which works once there is room', async () => {
  await call('project.close', {});
  const fold = vi.spyOn(Store.prototype, 'fold');
  await call('project.open', { path: project });
  const { database } = fold.mock.contexts[0] as Store;
  const before = rowCounts(project);
  database.pragma(`max_page_count = ${Number(database.pragma('page_count', { simple: true })) + 2}`);
  await expect(call('import.commit', news)).rejects.toMatchObject(refusal(/is full/));
  expect([rowCounts(project), damageIn(project)]).toEqual([before, []]);
  database.pragma('max_page_count = 100000');
  await call('import.commit', news);
  expect(rowCounts(project).documents).toBe(1500);
});

posix('when the system refuses to write, confirmed work is kept and no half file is left', async () => {
  await call('project.close', {});
  const before = rowCounts(project);
  const steps = [
    ['places.leaveOut', { placeId: 1, leftOut: true }],
    ['import.commit', news],
    ['project.saveCopy', { path: join(folder, 'copy.epidesk') }],
  ];
  expect(await runAndKill({ project, steps, fileBlocks: 600 })).toMatchObject([
    { confirmed: 'places.leaveOut' },
    { failed: 'Refusal', message: expect.stringContaining('full') },
    { failed: 'Refusal', message: expect.stringContaining('full') },
  ]);
  expect((await call('project.open', { path: project })).places[0].leftOut).toBe(true);
  expect([rowCounts(project), damageIn(project)]).toEqual([before, []]);
  expect(readdirSync(folder).filter((name) => /copy|partial/.test(name))).toEqual([]);
});

posix('a read-only folder is named as the cause', async () => {
  await call('project.close', {});
  const bytes = readFileSync(project);
  chmodSync(dirname(folder), 0o755);
  chmodSync(folder, 0o555);
  // Permissions do not bind the administrator.
  const user = process.geteuid();
  if (user === 0) process.seteuid(65534);
  try {
    await expect(call('project.open', { path: project })).rejects.toMatchObject(refusal(/read-only/));
    await expect(writeWhole({ path: join(folder, 'a.csv') }, () => {})).rejects.toMatchObject(
      refusal(/may not write/),
    );
  } finally {
    process.seteuid(user);
    chmodSync(folder, 0o755);
  }
  expect(readFileSync(project).equals(bytes)).toBe(true);
});

posix('nothing is confirmed once the folder has gone, and a copy rescues the work', async () => {
  const before = rowCounts(project);
  rmSync(folder, { recursive: true });
  await expect(call('places.leaveOut', { placeId: 1, leftOut: true })).rejects.toMatchObject(
    refusal(/moved, replaced or deleted/),
  );
  await call('project.saveCopy', { path: scratch('rescued.epidesk') });
  await call('project.open', { path: scratch('rescued.epidesk') });
  expect(rowCounts(scratch('rescued.epidesk'))).toEqual(before);
});

test('a worker that dies, busy or idle, harms nothing and is replaced', async () => {
  const before = rowCounts(project);
  const failure = call('import.commit', news).catch((error) => error);
  await new Promise(setImmediate);
  await Promise.all(threads.splice(0).map((thread) => thread.terminate()));
  expect(await failure).toMatchObject(refusal(/stopped unexpectedly/));
  expect(rowCounts(project)).toEqual(before);
  await call('forecast.models', {});
  for (const thread of threads.splice(0)) thread.emit('error', new Error('Out of memory'));
  await expect(call('index.run', {})).resolves.toEqual({ runId: 1 });
});

test('a second window or command is told who has the project', async () => {
  const second = new Workspace();
  await expect(second.call('project.open', { path: project })).rejects.toMatchObject(
    refusal(/open in another/),
  );
  await expect(second.call('project.create', { path: project, replace: true })).rejects.toMatchObject(
    refusal(/open in another/),
  );
  await second.dispose();
  expect(epidesk('resume', project)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('open in another'),
  });
  await call('places.leaveOut', { placeId: 1, leftOut: true });
  expect(damageIn(project)).toEqual([]);
});

test('an export that fails keeps the old file, and one that finds its name taken gives way', async () => {
  const path = scratch('table.csv', 'old');
  const fail = (partial) => {
    writeFileSync(partial, 'half');
    throw Object.assign(new Error(), { code: 'ENOSPC' });
  };
  await expect(writeWhole({ path, replace: true }, fail)).rejects.toMatchObject(refusal(/disk is full/));
  expect(readFileSync(path, 'utf8')).toBe('old');
  rmSync(path);
  await expect(writeWhole({ path }, () => writeFileSync(path, 'theirs'))).rejects.toMatchObject(
    refusal(/already exists/),
  );
  expect(readFileSync(path, 'utf8')).toBe('theirs');
  expect(readdirSync(scratch()).filter((name) => name.endsWith('.partial'))).toEqual([]);
});

test('an export never takes the place of its project, whatever that is called', async () => {
  const path = join(folder, 'plain');
  await call('import.commit', { ...counts, create: path });
  await expect(call('series.export', { path, replace: true })).rejects.toMatchObject(
    refusal(/project itself/),
  );
  expect(rowCounts(path).observations).toBe(3);
});

test('what a killed export left goes at the next export there, or when a project there opens', async () => {
  const partials = () => readdirSync(folder).filter((name) => name.endsWith('.partial'));
  const killExport = () => {
    const script = `const { writeWhole } = await import('./src/formats/output-file.ts');
      await writeWhole({ path: process.argv[1] }, () => process.kill(process.pid, 'SIGKILL'));`;
    spawnSync(process.execPath, ['--input-type=module', '--eval', script, join(folder, 'cut.csv')]);
    expect([partials().length, existsSync(join(folder, 'cut.csv'))]).toEqual([2, false]);
  };
  writeFileSync(join(folder, 'mine.partial'), 'kept');
  killExport();
  await call('series.export', { path: join(folder, 'series.csv') });
  expect(partials()).toEqual(['mine.partial']);
  killExport();
  await call('project.open', { path: project });
  expect(partials()).toEqual(['mine.partial']);

  // An export that is still under way is left alone.
  await writeWhole({ path: join(folder, 'slow.csv') }, async (partial) => {
    writeFileSync(partial, 'whole');
    await call('series.export', { path: join(folder, 'quick.csv') });
  });
  expect(readFileSync(join(folder, 'slow.csv'), 'utf8')).toBe('whole');
});

test('jobs too big for the memory are refused, with what to change', async () => {
  const labelled = newsLines(120, 1).replaceAll('{"text"', '{"labels":["Masks"],"text"');
  await call('import.commit', { ...news, files: [scratch('labelled.jsonl', labelled)] });
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(2000);
  await expect(readTable(counts.files)).rejects.toMatchObject(refusal(/GB of memory.*Split the data/));
  const workbook = scratch('counts.xlsx', zipSync({ '[Content_Types].xml': new Uint8Array() }));
  await expect(readTable([workbook])).rejects.toMatchObject(refusal(/GB of memory.*Save the data as CSV/));
  for (const model of ['auto', 'calm'])
    await expect(call('forecast.run', { model })).rejects.toMatchObject(refusal(/GB of memory.*fewer steps/));
  const settings = { topics: 2, preset: 'default', seed: 1 };
  await expect(async () => prepare({ project, collectionId: 1, settings })).rejects.toMatchObject(
    refusal(/GB of memory.*fewer topics/),
  );
  await expect(call('index.run', {})).rejects.toMatchObject(refusal(/GB of memory.*fewer signals/));
  await expect(call('backtest.run', { models: ['trend'] })).rejects.toMatchObject(
    refusal(/GB of memory.*fewer origins/),
  );
  expect(() => fit({ project, collectionId: 1, name: 'default', seed: 1 }, () => {})).toThrow(
    /GB of memory.*a part of them/,
  );
});

test('a migration is preceded by a backup that opens, and never replaces another', async () => {
  await call('project.close', {});
  const before = rowCounts(project);
  const database = new Sqlite(project);
  expect(() => migrate(database, [...MIGRATIONS, 'NONSENSE'])).toThrow();
  migrate(database, [...MIGRATIONS, 'DELETE FROM observations']);
  expect(formatOf(database)).toBe(MIGRATIONS.length + 1);
  database.close();
  for (const suffix of ['', '-2']) {
    const path = join(folder, `office.format-${MIGRATIONS.length}-backup${suffix}.epidesk`);
    await call('project.open', { path });
    expect(rowCounts(path)).toEqual(before);
  }
});
