/** Packages the built app for this system and processor, into dist/package. */
import { build, type Configuration } from 'electron-builder';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, globSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { obtainRuntime } from '../../src/cli/launch/runtime.ts';
import { NOTICES_FILE, formatNotices } from '../licence-notices.ts';
import { copyLibraries } from './libraries.ts';

const root = resolve(import.meta.dirname, '../..');
const output = join(root, 'dist', 'package');
const staged = join(output, 'app');
const runtime = obtainRuntime();

/** The app without dependencies, so that electron-builder does not copy whole packages. */
function stage(): void {
  rmSync(output, { recursive: true, force: true });
  for (const path of [...manifest.files, 'LICENSE']) {
    cpSync(join(root, path), join(staged, path), { recursive: true });
  }
  const { name, productName, version, description, license, type, main } = manifest;
  const about = { name, productName, version, description, license, type, main, author: productName };
  writeFileSync(join(staged, 'package.json'), JSON.stringify(about, null, 2));
}

const configuration: Configuration = {
  appId: 'org.epidesk.app',
  artifactName: '${productName}-${version}-${os}-${arch}.${ext}',
  directories: { app: staged, output, buildResources: 'resources' },
  files: ['**', '!node_modules'],
  icon: 'resources/icon.svg',
  // On macOS the executable is Electron.app/Contents/MacOS/Electron.
  electronDist: process.platform === 'darwin' ? resolve(runtime, '../../../..') : dirname(runtime),
  electronVersion: execFileSync(runtime, ['--print', 'process.versions.electron'], {
    encoding: 'utf8',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  }).trim(),
  electronLanguages: process.platform === 'darwin' ? 'en' : 'en-US',
  // Both native modules use Node-API, so one binary serves Node and Electron.
  npmRebuild: false,
  // Worker threads and native libraries need real files.
  asar: false,
  publish: null,
  fileAssociations: [{ ext: 'epidesk', name: 'EpiDesk project', mimeType: 'application/x-epidesk' }],
  async afterPack({ appOutDir, packager }) {
    const resources = packager.getResourcesDir(appOutDir);
    const app = join(resources, 'app');
    appendFileSync(join(app, 'out', NOTICES_FILE), formatNotices(await copyLibraries(root, app)));
    rmSync(join(resources, 'default_app.asar'), { force: true });
    // conda-forge's Electron has a link that leads nowhere.
    for (const library of globSync('*.so', { cwd: appOutDir }).map((name) => join(appOutDir, name))) {
      if (!statSync(library, { throwIfNoEntry: false })) rmSync(library);
    }
  },
  linux: {
    // electron-builder's own tar.xz needs 7-Zip.
    target: 'dir',
    executableName: 'epidesk',
    category: 'Science',
    extraFiles: [
      { from: 'resources/linux/epidesk', to: 'bin/epidesk' },
      { from: 'resources/linux', to: '.', filter: ['add-to-desktop.sh', 'epidesk-mime.xml'] },
    ],
  },
  win: { target: ['nsis', 'portable'], extraFiles: { from: 'resources/windows', to: 'bin' } },
  // For one user, so that no administrator is needed.
  nsis: { perMachine: false, artifactName: '${productName}-${version}-setup.${ext}' },
  portable: { artifactName: '${productName}-${version}-portable.${ext}' },
  mac: {
    target: 'dmg',
    category: 'public.app-category.medical',
    extraResources: { from: 'resources/mac', to: 'bin' },
    // Signed ad hoc, which Apple silicon requires of any program.
    identity: '-',
    hardenedRuntime: false,
  },
};

function archiveForLinux(): string {
  const name = `${manifest.productName}-${manifest.version}-linux-${process.arch}`;
  const archive = join(output, `${name}.tar.xz`);
  const [unpacked] = globSync('linux*-unpacked', { cwd: output });
  console.log('Compressing, which takes a few minutes.');
  const words = [
    ['--create', '--file', archive, '--directory', output, '--xz', '--owner=0', '--group=0'],
    [`--transform=s/^${unpacked}/${name}/`, unpacked],
  ];
  execFileSync('tar', words.flat(), { stdio: 'inherit', env: { XZ_OPT: '-6 --threads=0', ...process.env } });
  return archive;
}

stage();
const files = await build({ projectDir: root, config: configuration, publish: 'never' });
if (process.platform === 'linux') files.push(archiveForLinux());
for (const file of files) console.log(`${file}: ${Math.round(statSync(file).size / 1e6)} MB`);
