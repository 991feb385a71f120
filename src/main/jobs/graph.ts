import { CORES } from './pool.ts';

export interface Node {
  key: string;
  needs: readonly string[];
  /** Its result is returned even though other nodes need it. */
  output?: boolean;
}

/**
 * Runs each node once those that it needs have given their results, as many at a time as there are cores. A result
 * that only feeds other nodes is let go once they have it, and they go first, so that few are held at a time.
 */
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
  const usesLeft = new Map(
    nodes.map(({ key, output }) => [key, output ? Infinity : followers.get(key)?.length]),
  );
  let [running, finished] = [0, 0];
  return new Promise((resolve, reject) => {
    const startReady = () => {
      if (finished === nodes.length) return resolve(results);
      if (running + ready.length === 0) return reject(new Error('Stages wait for a result that none gives.'));
      while (running < CORES && ready.length > 0) {
        const node = ready.shift()!;
        running++;
        const inputs = node.needs.map((key) => results.get(key));
        for (const key of node.needs) {
          usesLeft.set(key, usesLeft.get(key)! - 1);
          if (usesLeft.get(key) === 0) results.delete(key);
        }
        run(node, inputs).then((result) => {
          running--;
          finished++;
          results.set(node.key, result);
          for (const follower of followers.get(node.key) ?? []) {
            const missing = waitingFor.get(follower.node)!;
            if (missing.delete(node.key) && missing.size === 0) ready.unshift(follower.node);
          }
          startReady();
        }, reject);
      }
    };
    startReady();
  });
}
