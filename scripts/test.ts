import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { JsonTestResults } from 'vitest/node';
import { missingForWindow } from './virtual-display.ts';

const report = 'test-results/vitest.json';
const counts = { passed: 0, failed: 0, skipped: 0 };

/** Holds a check's output back unless it fails, so that it does not mix with that of the tests. */
async function check(name: string, command: string): Promise<boolean> {
  const child = spawn(command, { shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const output: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const [code] = await once(child, 'close');
  console.log(code === 0 ? `✓ ${name}` : `✗ ${name}\n${Buffer.concat(output)}`);
  if (code !== 0) counts.failed++;
  return code === 0;
}

async function checkSource(): Promise<void> {
  await check('Types', 'npm run --silent types');
  await check('Prettier and ESLint', 'npm run --silent lint');
}

async function runTests(): Promise<void> {
  rmSync(report, { force: true });
  const command = `vitest run --reporter=default --reporter=json --outputFile=${report}`;
  const [code] = await once(spawn(command, { shell: true, stdio: 'inherit' }), 'close');
  const results: Partial<JsonTestResults> = existsSync(report)
    ? JSON.parse(readFileSync(report, 'utf8'))
    : {};
  counts.passed += results.numPassedTests ?? 0;
  counts.skipped += results.numPendingTests ?? 0;
  // A file that does not load fails the run without any one test failing.
  counts.failed += results.numFailedTests || (code === 0 ? 0 : 1);
}

// Fetches Electron now if need be, before several test files would each try.
const missing = missingForWindow();
if (await check('Build', 'npm run --silent build')) await Promise.all([checkSource(), runTests()]);
if (missing) console.log(`The desktop tests could not run. ${missing}`);

const { passed, failed, skipped } = counts;
console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`);
process.exitCode = failed > 0 ? 1 : 0;
