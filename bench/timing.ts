import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** What every section of the benchmark is given. */
export interface Bench {
  /** The folder of real data, if one was named. */
  data: string | undefined;
  /** An empty folder that is removed afterwards. */
  scratch: string;
}

/** Runs the command on the Node that started npm, as a user's shell would, and returns what it printed. */
export function epidesk(...words: string[]): string {
  const node = process.env.npm_node_execpath ?? process.execPath;
  return execFileSync(node, [join(import.meta.dirname, '../bin/epidesk.js'), ...words], {
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
}

/** Prints the median and the range of five measurements, and whether the median is under `target` seconds. */
export function report(name: string, measure: (run: number) => number, target?: number): void {
  const seconds = Array.from({ length: 5 }, (_, run) => measure(run)).sort((a, b) => a - b);
  const [least, , median, , most] = seconds.map((value) => value.toFixed(2));
  const verdict = target ? `  target under ${target} s: ${seconds[2] < target ? 'met' : 'MISSED'}` : '';
  console.log(`${name.padEnd(48)}${median} s (${least} to ${most})${verdict}`);
}
