import { nodeFileTrace } from '@vercel/nft';
import { cpSync, existsSync, globSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { bindingPath, nativeObstacle, nativePackage } from '../../src/workers/tensorflow-probe.ts';
import { packagesOf, type Library } from '../licence-notices.ts';
import { copyCondaTensorflow } from './conda-libraries.ts';

/** Copies the files that Node loads from the unbundled packages: a small part of what npm installs. */
async function copyPackages(root: string, app: string, names: string[]): Promise<Library[]> {
  const { resolve } = createRequire(join(root, 'package.json'));
  const entries = names.map((name) => resolve(name));
  // These are opened by path, which a tracer of `require` cannot see.
  const opened = [
    'node_modules/piscina/dist/{worker.js,esm-wrapper.mjs}',
    'node_modules/@tensorflow/tfjs-backend-wasm/dist/*.wasm',
    `node_modules/better-sqlite3/prebuilds/${process.platform}-${process.arch}.node`,
  ];
  entries.push(...globSync(opened, { cwd: root }).map((file) => join(root, file)));
  const analysis = { emitGlobs: false, computeFileReferences: false };
  const { fileList } = await nodeFileTrace(entries, { base: root, analysis });
  const files = [...fileList].filter(
    (file) => file.startsWith('node_modules') && basename(file) !== 'tfjs_binding.node',
  );
  for (const file of files) cpSync(join(root, file), join(app, file), { recursive: true, dereference: true });
  return packagesOf(files.map((file) => join(root, file)));
}

function copyTensorflow(source: string, target: string): Library[] {
  const binding = bindingPath(source);
  if (lstatSync(binding).isSymbolicLink()) {
    return copyCondaTensorflow(realpathSync(binding), dirname(bindingPath(target)));
  }
  // tfjs-node's own layout. Windows has the library beside the binding, and the others under deps.
  const library = process.platform === 'win32' ? 'lib/napi-v8/*.dll' : 'deps/lib/*';
  for (const file of [relative(source, binding), ...globSync(library, { cwd: source })]) {
    cpSync(join(source, file), join(target, file), { verbatimSymlinks: true });
  }
  const licenceFiles = globSync('deps/*LICENSE*', { cwd: source }).map((file) => join(source, file));
  return [{ title: 'libtensorflow (Apache-2.0)', licenceFiles }];
}

/** Gives the packaged `app` folder its node_modules, with native TensorFlow if it is installed. Returns what it copied. */
export async function copyLibraries(root: string, app: string): Promise<Library[]> {
  const names = Object.keys(manifest.dependencies).filter((name) => name !== 'electron' && name !== 'node');
  const source = nativePackage();
  if (!source || !existsSync(bindingPath(source))) {
    console.error('The native TensorFlow library is not installed, so this app will train with WebAssembly.');
    return copyPackages(root, app, names);
  }
  const packages = await copyPackages(root, app, [...names, '@tensorflow/tfjs-node']);
  const target = join(app, relative(root, source));
  const native = copyTensorflow(source, target);
  const obstacle = await nativeObstacle(target);
  if (obstacle) throw new Error(`The packaged copy of TensorFlow is broken. ${obstacle}`);
  // The verdict holds for this computer only.
  for (const file of globSync('lib/*/verdict-*', { cwd: target })) rmSync(join(target, file));
  return [...packages, ...native];
}
