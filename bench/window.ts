import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { missingForWindow, startDisplay } from '../scripts/virtual-display.ts';
import { obtainRuntime } from '../src/cli/launch/runtime.ts';
import { outbreakProject, outbreakTable } from './outbreak.ts';
import { report, root, type Bench } from './timing.ts';

const TARGET_SECONDS = 1.5;

/** From starting Electron until the page says that its first screen is usable. Attaching Playwright is included. */
async function timeWindow(env: Record<string, string>, settings: string, ...project: string[]) {
  const options = {
    executablePath: obtainRuntime(),
    args: [`--user-data-dir=${settings}`, root, ...project],
    env,
  };
  const start = performance.now();
  const app = await _electron.launch(options);
  try {
    const page = await app.firstWindow();
    await page.waitForFunction(() => document.documentElement?.dataset.ready, undefined, { polling: 10 });
    return (performance.now() - start) / 1000;
  } finally {
    await app.close();
  }
}

export async function benchWindow(bench: Bench): Promise<void> {
  const missing = missingForWindow();
  if (missing) return console.log(`The window was not timed. ${missing}`);
  const settings = (run: number) => join(bench.scratch, `settings-${run}`);
  const { env, stop } = await startDisplay();
  try {
    await report('Window ready, first start', (run) => timeWindow(env, settings(run)), TARGET_SECONDS);
    await report('Window ready, later starts', (run) => timeWindow(env, settings(run)), TARGET_SECONDS);
    const project = outbreakProject(bench, 'window');
    await report(
      `Window ready with a project, ${outbreakTable(bench).name}`,
      (run) => timeWindow(env, settings(run), project),
      TARGET_SECONDS,
    );
  } finally {
    stop();
  }
}
