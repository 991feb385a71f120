import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workspace } from '../../../src/main/operations/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'epidesk-sample-test-'));
const workspace = new Workspace();

beforeAll(() => workspace.call('project.createSample', { path: join(folder, 'sample.epidesk') }));
afterAll(async () => {
  await workspace.dispose();
  rmSync(folder, { recursive: true });
});

test('its past forecasts were issued before their reports came, and are scored', async () => {
  const { entries, totals } = await workspace.call('record.view', {});
  expect(entries.map(({ hindsight, scores }) => [hindsight, scores !== null])).toEqual(
    Array(8).fill([false, true]),
  );
  expect(totals).toHaveLength(1);
  expect(await workspace.call('results.stale', {})).toEqual(['forecast']);
  expect(await workspace.call('jobs.unfinished', {})).toEqual([]);
});

test('its simulated annotators mostly agree, and leave some articles to settle', async () => {
  const { alpha, unsettled, disagreements } = await workspace.call('teams.agreement', {});
  expect(alpha).toBeGreaterThan(0.667);
  expect(unsettled).toBeGreaterThan(10);
  for (const { annotator } of disagreements.flatMap(({ votes }) => votes))
    expect(annotator).toMatch(/^Simulated annotator/);
});

test('it has a correction and a repair', async () => {
  const [{ given, value, state }] = await workspace.call('corrections.list', {});
  expect([given, state]).toEqual([10 * value!, 'In use']);
  const { repairs } = await workspace.call('series.overview', { signal: 'cases' });
  expect(repairs.map(({ kind }) => kind)).toEqual(['negative-count']);
});

test('its news begins well before the usual first date of a comparison', async () => {
  const { from } = await workspace.call('backtest.period', {});
  const { collections } = (await workspace.call('project.summary', {}))!;
  expect(from - collections[0].firstDay!).toBeGreaterThan(7 * 12);
});
