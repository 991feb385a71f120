import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** What every section of the benchmark is given. */
export interface Bench {
  /** The folder of real data, if one was named. */
  data: string | undefined;
  /** An empty folder that is removed afterwards. */
  scratch: string;
}

export const root = join(import.meta.dirname, '..');

/** Runs the command on the Node that started npm, as a user's shell would, and returns what it printed. */
export function epidesk(...words: string[]): string {
  const node = process.env.npm_node_execpath ?? process.execPath;
  return execFileSync(node, [join(root, 'bin', 'epidesk.js'), ...words], {
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
}

export async function secondsFor(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Prints the median and the range of five measurements, and whether the median is under `target` seconds. */
export async function report(name: string, measure: (run: number) => Promise<number>, target?: number) {
  const seconds: number[] = [];
  for (let run = 0; run < 5; run++) seconds.push(await measure(run));
  seconds.sort((a, b) => a - b);
  const [least, , median, , most] = seconds.map((value) => value.toFixed(2));
  const verdict = target ? `  target under ${target} s: ${seconds[2] < target ? 'met' : 'MISSED'}` : '';
  console.log(`${name.padEnd(48)}${median} s (${least} to ${most})${verdict}`);
}
