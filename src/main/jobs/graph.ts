import { CORES } from './pool.ts';

export interface Node {
  key: string;
  needs: readonly string[];
}

/** Runs each node once those that it needs have given their results, as many at a time as there are cores. */
export function runGraph<Item extends Node>(
  nodes: readonly Item[],
  run: (node: Item, inputs: unknown[]) => Promise<unknown>,
): Promise<Map<string, unknown>> {
  const results = new Map<string, unknown>();
  const waitingFor = new Map(nodes.map((node) => [node, new Set(node.needs)]));
  const followers = Map.groupBy(
    nodes.flatMap((node) => node.needs.map((key) => ({ key, node }))),
    ({ key }) => key,
  );
  const ready = nodes.filter((node) => node.needs.length === 0);
  let running = 0;
  return new Promise((resolve, reject) => {
    const startReady = () => {
      if (results.size === nodes.length) return resolve(results);
      if (running + ready.length === 0) return reject(new Error('Stages wait for a result that none gives.'));
      while (running < CORES && ready.length > 0) {
        const node = ready.shift()!;
        running++;
        const inputs = node.needs.map((key) => results.get(key));
        run(node, inputs).then((result) => {
          running--;
          results.set(node.key, result);
          for (const follower of followers.get(node.key) ?? []) {
            const missing = waitingFor.get(follower.node)!;
            if (missing.delete(node.key) && missing.size === 0) ready.push(follower.node);
          }
          startReady();
        }, reject);
      }
    };
    startReady();
  });
}
