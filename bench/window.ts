import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { missingForWindow, startDisplay } from '../scripts/virtual-display.ts';
import { obtainRuntime, runtimeSwitches } from '../src/cli/launch/runtime.ts';
import { outbreakProject, outbreakTable } from './outbreak.ts';
import { report, type Bench } from './timing.ts';

const TARGET_SECONDS = 1.5;

/** From starting Electron until the page has drawn its first usable screen. */
function timeWindow(env: Record<string, string>, settings: string, ...project: string[]): number {
  const runtime = obtainRuntime();
  const probe = join(import.meta.dirname, 'window-probe.js');
  const words = [...runtimeSwitches(), `--user-data-dir=${settings}`, probe, ...project];
  const start = Date.now();
  const drawn = execFileSync(runtime, words, { env, encoding: 'utf8', stdio: 'pipe', timeout: 60_000 });
  return (parseInt(drawn) - start) / 1000;
}

export async function benchWindow(bench: Bench): Promise<void> {
  const missing = missingForWindow();
  if (missing) return console.log(`The window was not timed. ${missing}`);
  const settings = (run: number) => join(bench.scratch, `settings-${run}`);
  const { env, stop } = await startDisplay();
  try {
    report('Window ready, first start', (run) => timeWindow(env, settings(run)), TARGET_SECONDS);
    report('Window ready, later starts', (run) => timeWindow(env, settings(run)), TARGET_SECONDS);
    const project = outbreakProject(bench, 'window');
    report(
      `Window ready with a project, ${outbreakTable(bench).name}`,
      (run) => timeWindow(env, settings(run), project),
      TARGET_SECONDS,
    );
  } finally {
    stop();
  }
}
