import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { cachePath, canUseConda, CONDA_FORGE, installWhole, micromamba } from '../src/cli/launch/conda.ts';
import { bindingPath } from '../src/workers/tensorflow-probe.ts';

/** Release 2.19 does not load against Debian 12's libstdc++. */
const LIBRARY = 'libtensorflow=2.8.0=cpu*';
const compiler = process.env.CXX || 'c++';

const cachedBinding = () => cachePath('tfjs-node-4.22.0-libtensorflow-2.8.0', 'tfjs_binding.node');

function build(packageFolder: string, prefix: string): string {
  micromamba('libtensorflow', 'create', '--yes', '--quiet', '--prefix', prefix, ...CONDA_FORGE, LIBRARY);
  const nodeHeaders: string = createRequire(import.meta.url)('node-api-headers').include_dir;
  const words = [
    ['-std=c++17', '-O2', '-shared', '-fPIC', '-DNAPI_VERSION=8'],
    ['-I', nodeHeaders, '-I', join(prefix, 'include'), '-L', join(prefix, 'lib')],
    ['tfjs_backend.cc', 'tfjs_binding.cc'].map((name) => join(packageFolder, 'binding', name)),
    // The libraries are sought beside the binding, so the folder can be moved.
    ['-ltensorflow', '-ltensorflow_framework', '-Wl,-rpath,$ORIGIN/lib'],
    ['-o', join(prefix, basename(cachedBinding()))],
  ];
  execFileSync(compiler, words.flat(), { stdio: 'pipe' });
  return prefix;
}

/** Links tfjs-node to a binding in the user's cache, built first if need be. False if the tools for that are missing. */
export function linkCondaTensorflow(packageFolder: string): boolean {
  if (!existsSync(cachedBinding())) {
    if (!canUseConda() || spawnSync(compiler, ['--version']).status !== 0) return false;
    console.error('Taking libtensorflow from conda-forge and building its binding. This happens once.');
    installWhole(cachedBinding(), (prefix) => build(packageFolder, prefix));
  }
  const link = bindingPath(packageFolder);
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(cachedBinding(), link);
  console.error(`Using libtensorflow from conda-forge, kept in ${dirname(cachedBinding())}.`);
  return true;
}
