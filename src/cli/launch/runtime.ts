import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire, findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import { Refusal } from '../../domain/refusal.ts';
import { condaRuntimePath, installCondaRuntime } from './conda-runtime.ts';
import { canUseConda } from './conda.ts';

const electronPackage = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));

/** Where the electron package keeps its download. Importing the package would start that download. */
function officialRuntimePath(): string | undefined {
  const record = join(electronPackage(), 'path.txt');
  return existsSync(record) ? join(electronPackage(), 'dist', readFileSync(record, 'utf8')) : undefined;
}

function installedRuntime(): string | undefined {
  const own = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!own) return [officialRuntimePath(), condaRuntimePath()].find((path) => path && existsSync(path));
  const names = ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron'];
  const path = names.map((name) => join(own, name)).find(existsSync);
  if (path) return path;
  throw new Refusal(
    `ELECTRON_OVERRIDE_DIST_PATH names ${own}, which holds no Electron. Correct or unset it.`,
  );
}

function installRuntime(): string {
  console.error('Downloading Electron, which draws the window. This happens once.');
  const download = spawnSync(process.execPath, [join(electronPackage(), 'install.js')], {
    encoding: 'utf8',
    stdio: ['ignore', process.stderr, 'pipe'],
  });
  const official = officialRuntimePath();
  if (download.status === 0 && official) return official;
  const failure = `Electron’s own download failed (${download.stderr.trim().split('\n')[0]}).`;
  if (!canUseConda()) {
    throw new Refusal(
      `${failure} Try again with a connection, set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron, or, on Linux, install micromamba so that it can come from conda-forge.`,
    );
  }
  console.error(`${failure} Taking it from conda-forge with micromamba instead.`);
  installCondaRuntime();
  console.error(`Electron from conda-forge is now in ${dirname(condaRuntimePath())}.`);
  return condaRuntimePath();
}

/** The path of an Electron executable, fetched first if need be. Refuses if none can be had. */
export function obtainRuntime(): string {
  return installedRuntime() ?? installRuntime();
}

/** Chromium will not start its sandbox as root. Everyone else keeps it. */
export function runtimeSwitches(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** The program that opens the window, and its arguments. */
export function windowCommand(): [string, ...string[]] {
  // A package's command line runs on the package's own Electron, which knows where its app is.
  if (process.versions.electron) return [process.execPath, ...runtimeSwitches()];
  return [obtainRuntime(), ...runtimeSwitches(), dirname(findPackageJSON(import.meta.url)!)];
}

/** Refuses, naming them, if Linux lacks libraries that Electron needs. */
export function checkSystemLibraries(runtime: string): void {
  if (process.platform !== 'linux') return;
  const report = spawnSync('ldd', [runtime], { encoding: 'utf8' }).stdout ?? '';
  const missing = new Set(Array.from(report.matchAll(/(\S+) => not found/g), (match) => match[1]));
  if (missing.size === 0) return;
  throw new Refusal(
    `The window needs system libraries that are not installed: ${[...missing].join(', ')}. On Debian or Ubuntu, run: sudo apt-get install libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 (on Ubuntu 24.04 and later, libasound2 is called libasound2t64).`,
  );
}
