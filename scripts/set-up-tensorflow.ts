/** Gives tfjs-node its native library. It never fails, because WebAssembly can do the same work. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DOWNLOAD_LIMIT } from '../src/cli/launch/conda.ts';
import { bindingPath, nativeObstacle } from '../src/workers/tensorflow-probe.ts';
import { linkCondaTensorflow } from './conda-tensorflow.ts';

const root = join(import.meta.dirname, '..');
const packageFolder = join(root, 'node_modules', '@tensorflow', 'tfjs-node');

function runNode(cwd: string, ...words: string[]): void {
  execFileSync(process.execPath, words, { cwd, stdio: 'pipe', timeout: DOWNLOAD_LIMIT });
}

/** An npm that does not know `allowScripts` runs the package's download, and drops the package if that fails. */
function restorePackage(): void {
  const npm = process.env.npm_execpath;
  if (npm) runNode(root, npm, 'install', '--no-save', '--ignore-scripts', '--no-audit', '--no-fund');
}

function download(): void {
  console.error('Downloading libtensorflow with tfjs-node’s own installer.');
  runNode(packageFolder, join('scripts', 'install.js'));
}

/** tfjs-node puts it in a folder named after the running Node, where Windows does not look for it. */
function placeWindowsLibrary(): void {
  const library = join(dirname(bindingPath(packageFolder)), 'tensorflow.dll');
  if (!existsSync(library)) copyFileSync(join(packageFolder, 'deps', 'lib', 'tensorflow.dll'), library);
}

/** Whether the step left a binding. */
function attempt(failure: string, step: () => unknown): boolean {
  try {
    step();
  } catch (error) {
    const { message } = error as Error;
    console.error(`${failure} (${/^\w*Error: (.+)/m.exec(message)?.[1] ?? message.trim()}).`);
  }
  return existsSync(bindingPath(packageFolder));
}

if (!existsSync(packageFolder)) attempt('tfjs-node could not be installed', restorePackage);
if (existsSync(packageFolder) && !existsSync(bindingPath(packageFolder))) {
  // conda-forge comes first, because a blocked download can take minutes to fail.
  const linked = attempt('The build from conda-forge failed', () => linkCondaTensorflow(packageFolder));
  if (!linked) attempt('The download failed', download);
}
if (process.platform === 'win32' && existsSync(bindingPath(packageFolder))) {
  attempt('tensorflow.dll could not be put beside its binding', placeWindowsLibrary);
}

const obstacle = await nativeObstacle(packageFolder);
console.error(
  obstacle
    ? `${obstacle} Topic models will train with WebAssembly, which is slower. See docs/installing.md.`
    : 'Topic models will train with the native TensorFlow library.',
);
