import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runGraph } from '../../../src/main/jobs/graph.ts';
import { CORES } from '../../../src/main/jobs/pool.ts';

test('each node gets the results that it needs, and no more run at once than there are cores', async () => {
  const leaves = Array.from({ length: 20 }, (_, index) => ({ key: `${index}`, needs: [] }));
  let [running, most] = [0, 0];
  const results = await runGraph(
    [...leaves, { key: 'top', needs: ['7', '3', '7'] }],
    async ({ key }, inputs) => {
      most = Math.max(most, ++running);
      await setImmediate();
      running--;
      return inputs.length > 0 ? inputs : Number(key);
    },
  );
  expect(results.get('top')).toEqual([7, 3, 7]);
  expect(most).toBe(CORES);
});

test('a failure ends the run', async () => {
  const nodes = [
    { key: 'a', needs: [] },
    { key: 'b', needs: ['a'] },
  ];
  await expect(runGraph(nodes, () => Promise.reject(new Error('broke')))).rejects.toThrow('broke');
});

test('a result that only feeds other nodes is not kept', async () => {
  const nodes = [
    { key: 'input', needs: [] },
    { key: 'wanted', needs: ['input'], output: true },
    { key: 'top', needs: ['wanted', 'input'] },
  ];
  const results = await runGraph(nodes, async ({ key }, inputs) => [key, ...inputs].join(' '));
  expect(Object.fromEntries(results)).toEqual({ wanted: 'wanted input', top: 'top wanted input input' });
});
