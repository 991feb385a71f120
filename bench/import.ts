// Times the import of large simulated tables beside pandas. Usage: node bench/import.ts [MILLIONS_OF_ROWS...]
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dayOf, formatDay } from '../src/domain/day.ts';
import { seededRandom } from '../src/methods/numerics/random.ts';

const DAYS = 1000;
const TARGET = { seconds: 10, megabytes: 500, growth: 1.2 };

/** Makes the command print its CPU seconds and peak megabytes last, as the peer does. */
const PRINT_USAGE = `import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    console.log((userCPUTime + systemCPUTime) / 1e6, maxRSS / 1024);
  });`;

/** Daily cases and deaths, with a thousand districts for each million rows. */
function simulate(path: string, millions: number): void {
  const random = seededRandom(1);
  const letters = () => Array.from({ length: 9 }, () => String.fromCharCode(97 + 26 * random())).join('');
  const districts = Array.from({ length: (millions * 1e6) / DAYS }, letters);
  writeFileSync(path, 'date,district,cases,deaths\n');
  for (let day = 0; day < DAYS; day++) {
    const date = formatDay(dayOf(2020, 1, 1) + day);
    const row = (name: string) =>
      `${date},${name},${Math.floor(200 * random())},${Math.floor(5 * random())}\n`;
    appendFileSync(path, districts.map(row).join(''));
  }
}

function measure(name: string, program: string, words: string[]) {
  const start = performance.now();
  const output = execFileSync(program, words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
  const seconds = (performance.now() - start) / 1000;
  const [cpu, megabytes] = output.trim().split('\n').at(-1)!.split(' ').map(Number);
  console.log(
    `${name.padEnd(28)}${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, ${Math.round(megabytes)} MB`,
  );
  return { seconds, megabytes };
}

const verdict = (target: string, met: boolean) =>
  console.log(`  target ${target}: ${met ? 'met' : 'MISSED'}`);

const build = process.env.EPIDESK_BUILD ?? join(import.meta.dirname, '../out');
const python = process.env.PYTHON;
if (!python) console.log('pandas is skipped: set PYTHON to an interpreter that has it.');
const scratch = mkdtempSync(join(tmpdir(), 'epidesk-bench-'));
try {
  let oneMillion: number | undefined;
  for (const millions of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 10]) {
    const table = join(scratch, 'cases.csv');
    simulate(table, millions);
    const { seconds, megabytes } = measure(`${millions} million rows`, process.execPath, [
      ...['--import', `data:text/javascript,${encodeURIComponent(PRINT_USAGE)}`, join(build, 'main/cli.js')],
      ...['import', join(scratch, `${millions}.epidesk`), table, '--as', 'counts', '--counts', 'new'],
    ]);
    if (millions === 1) {
      oneMillion = seconds;
      verdict(
        `${TARGET.seconds} s and ${TARGET.megabytes} MB`,
        seconds <= TARGET.seconds && megabytes <= TARGET.megabytes,
      );
    } else if (oneMillion) {
      const times = TARGET.growth * millions;
      verdict(`at most ${times} times as long`, seconds <= times * oneMillion);
    }
    const peer = [join(import.meta.dirname, 'peers/import.py'), table, join(scratch, `${millions}.sqlite`)];
    if (python) measure('  pandas', python, peer);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
