import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { hasDisplay } from '../src/cli/launch/display.ts';
import { checkSystemLibraries, obtainRuntime } from '../src/cli/launch/runtime.ts';
import { Refusal } from '../src/domain/refusal.ts';

const hasXvfb = () => process.platform === 'linux' && !spawnSync('Xvfb', ['-help']).error;

/** What keeps a window from opening here, in a sentence; undefined if nothing does. */
export function missingForWindow(): string | undefined {
  if (!hasDisplay() && !hasXvfb()) return 'There is no display, and Xvfb (package xvfb) is not installed.';
  try {
    checkSystemLibraries(obtainRuntime());
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** An environment in which Electron can open a window: on Xvfb where it is installed, else on the desktop. */
export async function startDisplay(): Promise<{ env: Record<string, string>; stop(): void }> {
  const env = { ...process.env } as Record<string, string>;
  delete env.ELECTRON_RUN_AS_NODE;
  if (!hasXvfb()) return { env, stop() {} };
  // Xvfb takes a free display number and writes it out once it is ready.
  // Without -noreset it restarts whenever its last client leaves, and drops one that connects meanwhile.
  const options = ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = () => void server.kill();
  process.once('exit', stop);
  const [number] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  delete env.WAYLAND_DISPLAY;
  return { env: { ...env, DISPLAY: `:${String(number).trim()}`, XDG_SESSION_TYPE: 'x11' }, stop };
}
