import { nodeFileTrace } from '@vercel/nft';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, globSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { bindingPath, nativeObstacle, nativePackage } from '../../src/workers/tensorflow-probe.ts';

/** Copies the files that Node loads from the unbundled packages: a small part of what npm installs. */
async function copyPackages(root: string, app: string, names: string[]): Promise<void> {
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
  for (const file of fileList) {
    if (!file.startsWith('node_modules') || basename(file) === 'tfjs_binding.node') continue;
    const isManifest = basename(file) === 'package.json';
    const licences = isManifest ? globSync('{LICEN,licen}*', { cwd: join(root, dirname(file)) }) : [];
    for (const path of [file, ...licences.map((name) => join(dirname(file), name))]) {
      cpSync(join(root, path), join(app, path), { recursive: true, dereference: true });
    }
  }
}

/** The binding built against conda-forge's library, and what it links to. Each seeks the others beside itself. */
function copyCondaTensorflow(binding: string, folder: string): void {
  const prefix = dirname(binding);
  const report = execFileSync('ldd', [binding], { encoding: 'utf8' });
  const linked = Array.from(report.matchAll(/=> (.+) \(0x/g), (match) => match[1]);
  for (const library of linked.filter((path) => path.startsWith(prefix))) {
    const copy = join(folder, 'lib', basename(library));
    cpSync(realpathSync(library), copy);
    execFileSync('strip', ['--strip-unneeded', copy]);
  }
  for (const name of [basename(binding), 'LICENSE', 'THIRD_PARTY_TF_C_LICENSES']) {
    cpSync(join(prefix, name), join(folder, name));
  }
}

function copyTensorflow(source: string, target: string): void {
  const binding = bindingPath(source);
  if (lstatSync(binding).isSymbolicLink()) {
    return copyCondaTensorflow(realpathSync(binding), dirname(bindingPath(target)));
  }
  // tfjs-node's own layout. Windows has the library beside the binding, and the others under deps.
  const library = process.platform === 'win32' ? 'lib/*/*.dll' : 'deps/lib/*';
  for (const file of globSync(['lib/*/*.node', 'deps/*LICENSE*', library], { cwd: source })) {
    cpSync(join(source, file), join(target, file), { verbatimSymlinks: true });
  }
}

/** Gives the packaged `app` folder its node_modules, with the native TensorFlow library if it runs here. */
export async function copyLibraries(root: string, app: string): Promise<void> {
  const names = Object.keys(manifest.dependencies).filter((name) => name !== 'electron' && name !== 'node');
  const source = nativePackage();
  if (!source || !existsSync(bindingPath(source))) {
    console.error('The native TensorFlow library is not installed, so this app will train with WebAssembly.');
    return copyPackages(root, app, names);
  }
  await copyPackages(root, app, [...names, '@tensorflow/tfjs-node']);
  const target = join(app, relative(root, source));
  copyTensorflow(source, target);
  const obstacle = await nativeObstacle(target);
  if (obstacle) throw new Error(`The packaged copy of TensorFlow is broken. ${obstacle}`);
  // The verdict holds for this computer only.
  for (const file of globSync('lib/*/verdict-*', { cwd: target })) rmSync(join(target, file));
}
