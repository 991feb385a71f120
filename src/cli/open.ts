import type { Command } from 'commander';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '../domain/refusal.ts';
import { hasDisplay } from './launch/display.ts';
import { checkSystemLibraries, windowCommand } from './launch/runtime.ts';

async function openWindow(project: string | undefined): Promise<void> {
  if (project && !existsSync(project)) {
    throw new Refusal(
      `There is no project at ${project}. Check the path, or make one with "epidesk import".`,
    );
  }
  if (!hasDisplay()) {
    throw new Refusal(
      'There is no display to open a window on. Every feature also works from here: see "epidesk --help".',
    );
  }
  const [runtime, ...words] = windowCommand();
  const electron = spawn(runtime, project ? [...words, resolve(project)] : words, {
    stdio: 'inherit',
    // Editors built on Electron set this for their terminals, and it would turn ours into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => electron.kill(signal));
  const [code, signal] = await once(electron, 'exit');
  if (code === 0 || electron.killed) return;
  checkSystemLibraries(runtime);
  throw new Refusal(
    `The window stopped (${signal ?? `exit code ${code}`}). Electron gives the cause above; docs/installing.md lists the remedies.`,
  );
}

/** `epidesk open [P]`, which is also what `epidesk` alone does. */
export function addOpenCommand(program: Command): void {
  // The default only when nothing follows, so that a mistyped command is not taken for a project.
  program
    .command('open', { isDefault: process.argv.length <= 2 })
    .description('open the desktop app (the default)')
    .argument('[project]', 'a project file to open in it')
    .action(openWindow);
}
