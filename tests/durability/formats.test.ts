import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { Workspace } from '../../src/main/operations/index.ts';
import { MIGRATIONS } from '../../src/main/store/migrations.ts';
import { scratchFolder } from '../support/scratch.ts';
import { damageIn } from './support.ts';

const scratch = scratchFolder();
const workspace = new Workspace();
const call = workspace.call.bind(workspace);
afterAll(() => workspace.dispose());

test.each(MIGRATIONS.map((_, at) => at + 1))('a project of format %i opens whole', async (format) => {
  const path = scratch(
    `${format}.epidesk`,
    gunzipSync(readFileSync(`tests/fixtures/format-${format}.epidesk.gz`)),
  );
  const { signals, runs, collections, measures } = await call('project.open', { path });
  const runOf = (wanted) => ({ runId: runs.find(({ method }) => method === wanted).id });
  expect(damageIn(path)).toEqual([]);

  expect(signals.map(({ name }) => name).sort()).toEqual(['cases', 'deaths', 'tests']);
  expect(await call('series.export', { signal: 'cases' })).toMatch(/North.*2021-01-09.*,5\b/);
  expect(await call('corrections.list', {})).toMatchObject([{ value: 5, note: 'Recount' }]);
  expect((await call('places.map', {})).shapes).toHaveLength(3);

  expect(await call('forecast.export', runOf('forecast'))).toContain('Centre');
  expect(JSON.stringify(await call('backtest.view', runOf('backtest')))).toContain('trend');
  expect((await call('index.view', runOf('index'))).result.days).toHaveLength(40);
  expect(JSON.stringify(await call('decisions.settings', {}))).toContain('"value":60');
  expect(JSON.stringify(await call('decisions.view', runOf('forecast')))).toContain('placeId');

  expect(collections).toMatchObject([{ name: 'news', documents: 180, labelled: 30 }]);
  expect((await call('documents.read', { ids: [1] }))[0]).toMatchObject({ givenId: 'n0' });
  expect((await call('labels.scheme', {})).map(({ name }) => name)).toEqual(['Schools', 'Borders']);
  expect(await call('labelling.history', { annotator: 'B' })).toMatchObject({ labelled: 10 });
  expect((await call('topics.view', { modelId: 1 })).topics[0].name).toBe('First topic');
  expect(await call('topics.table', { modelId: 1, table: 'mixtures' })).toContain('n179');
  expect(await call('topics.lastSweep', {})).toMatchObject({ collectionId: 1 });
  expect(await call('classify.table', { page: 0 })).toContain('n179');
  expect(measures).toBeTruthy();
  expect(JSON.stringify(await call('interventions.view', {}))).toContain('Borders');
  expect(await call('report.write', {})).toSatisfy((report) =>
    JSON.stringify(report).includes('All of this is simulated.'),
  );

  const [job] = await call('jobs.unfinished', {});
  await call('jobs.resume', { id: job.id });
  expect(await call('jobs.unfinished', {})).toEqual([]);
});
