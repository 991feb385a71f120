import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, globSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Library } from '../licence-notices.ts';

/** Electron and SQLite load the system's copies first, so ours would never be used. */
const FROM_THE_SYSTEM = ['libstdc++.so.6', 'libgcc_s.so.1'];

interface CondaRecord {
  name: string;
  version: string;
  license: string;
  files: string[];
  extracted_package_dir: string;
}

/** Licences are not installed with a package: they stay in micromamba's cache. */
function describeRecord(record: CondaRecord, prefix: string): Library {
  const { name, version, license, files, extracted_package_dir: cached } = record;
  if (!existsSync(cached)) {
    throw new Error(
      `The licence of ${name} has left micromamba’s cache. Delete ${prefix}, and run "npm run tensorflow".`,
    );
  }
  const licenceFiles = [
    ...globSync('info/licenses/**', { cwd: cached }).map((file) => join(cached, file)),
    ...files.filter((file) => file.startsWith('THIRD_PARTY')).map((file) => join(prefix, file)),
  ];
  return {
    title: `${name} ${version} (${license}), from conda-forge`,
    licenceFiles: licenceFiles.filter((file) => statSync(file).isFile()),
  };
}

/** The binding built against conda-forge's library, and what it links to. Each seeks the others beside itself. */
export function copyCondaTensorflow(binding: string, folder: string): Library[] {
  const prefix = dirname(binding);
  const report = execFileSync('ldd', [binding], { encoding: 'utf8' });
  const linked = Array.from(report.matchAll(/=> (.+) \(0x/g), (match) => match[1]).filter(
    (path) => path.startsWith(prefix) && !FROM_THE_SYSTEM.includes(basename(path)),
  );
  cpSync(binding, join(folder, basename(binding)));
  for (const library of linked) {
    const copy = join(folder, 'lib', basename(library));
    cpSync(realpathSync(library), copy);
    // The compiler that built the binding brought strip with it.
    execFileSync('strip', ['--strip-unneeded', copy]);
  }
  const copied = new Set(linked.map((library) => relative(prefix, realpathSync(library))));
  return globSync('conda-meta/*.json', { cwd: prefix })
    .map((file): CondaRecord => JSON.parse(readFileSync(join(prefix, file), 'utf8')))
    .filter(({ files }) => files.some((file) => copied.has(file)))
    .map((record) => describeRecord(record, prefix));
}
