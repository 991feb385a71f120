/** Packages the built app for this system and processor, into dist/package. */
import { build, type Configuration } from 'electron-builder';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, globSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { obtainRuntime } from '../../src/cli/launch/runtime.ts';
import { copyLibraries } from './libraries.ts';

const root = resolve(import.meta.dirname, '../..');
const output = join(root, 'dist', 'package');
const staged = join(output, 'app');
const runtime = obtainRuntime();

/** The app without dependencies, so that electron-builder does not copy whole packages. */
function stage(): void {
  rmSync(output, { recursive: true, force: true });
  for (const path of ['out', 'resources/icon.png']) {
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
  electronLanguages: ['en-US', 'en'],
  // Both native modules use Node-API, so one binary serves Node and Electron.
  npmRebuild: false,
  // Worker threads and native libraries need real files.
  asar: false,
  publish: null,
  fileAssociations: [{ ext: 'epidesk', name: 'EpiDesk project', mimeType: 'application/x-epidesk' }],
  async afterPack({ appOutDir, packager }) {
    const resources = packager.getResourcesDir(appOutDir);
    await copyLibraries(root, join(resources, 'app'));
    rmSync(join(resources, 'default_app.asar'), { force: true });
    // conda-forge's Electron has a link that leads nowhere.
    for (const library of globSync('*.so', { cwd: appOutDir }).map((name) => join(appOutDir, name))) {
      if (!statSync(library, { throwIfNoEntry: false })) rmSync(library);
    }
  },
  linux: {
    target: 'tar.xz',
    executableName: 'epidesk',
    category: 'Science',
    extraFiles: ['add-to-desktop.sh', 'epidesk-mime.xml'].map((to) => ({
      from: `resources/linux/${to}`,
      to,
    })),
  },
  win: { target: ['nsis', 'portable'] },
  // For one user, so that no administrator is needed.
  nsis: { perMachine: false, artifactName: '${productName}-${version}-setup.${ext}' },
  portable: { artifactName: '${productName}-${version}-portable.${ext}' },
  // Signed ad hoc, which Apple silicon requires of any program.
  mac: { target: 'dmg', category: 'public.app-category.medical', identity: '-', hardenedRuntime: false },
};

// electron-builder downloads a 7-Zip unless it is told of the system's.
if (process.platform === 'linux') {
  const installed = spawnSync('sh', ['-c', 'command -v 7zz || command -v 7z'], { encoding: 'utf8' });
  process.env.ELECTRON_BUILDER_7ZIP_PATH ??= installed.stdout.trim();
  if (!process.env.ELECTRON_BUILDER_7ZIP_PATH) {
    console.error('Packaging needs 7-Zip. On Debian or Ubuntu, run: sudo apt-get install 7zip');
    process.exit(1);
  }
}
stage();
for (const file of await build({ projectDir: root, config: configuration, publish: 'never' })) {
  console.log(`${file}: ${Math.round(statSync(file).size / 1e6)} MB`);
}
