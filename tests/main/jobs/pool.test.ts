import { afterEach, expect, test, vi } from 'vitest';
import { Pool } from '../../../src/main/jobs/pool.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test.each([
  { grown: 100e6, keeps: false, renewed: 1 },
  { grown: 1e6, keeps: false, renewed: 0 },
  { grown: 100e6, keeps: true, renewed: 0 },
])('idle threads are renewed only to give memory back: %j', async ({ grown, keeps, renewed }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const rss = vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(200e6);
  const pool = new Pool();
  const warmUp = vi.spyOn(pool, 'warmUp');
  await pool.run('index.inputs', { signals: [] }, { keeps });
  rss.mockReturnValue(200e6 + grown);
  vi.advanceTimersByTime(60_000);
  expect(warmUp).toHaveBeenCalledTimes(renewed);
  expect(await pool.run('index.inputs', { signals: [] })).toEqual([]);
  await pool.destroy();
});
