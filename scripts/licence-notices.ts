import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

export interface Library {
  title: string;
  licenceFiles: string[];
}

function describePackage(folder: string): Library {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const holder = author?.name ?? author;
  const patterns = ['{LICEN,Licen,licen,COPYING,NOTICE}*', 'licenses/*'];
  const found = globSync(patterns, { cwd: folder, withFileTypes: true }).filter((entry) => entry.isFile());
  return {
    title: `${name} ${version} (${license})${holder ? `, by ${holder}` : ''}`,
    licenceFiles: found.map((entry) => join(entry.parentPath, entry.name)).sort(),
  };
}

/** The npm packages to which these files belong. */
export function packagesOf(files: Iterable<string>): Library[] {
  const folders = [...files].flatMap(
    (file) => /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(normalizePath(file)) ?? [],
  );
  return [...new Set(folders)].sort().map(describePackage);
}

/** Each distinct licence once, under the libraries that carry it. */
export function formatNotices(libraries: Library[]): string {
  const byText = Map.groupBy(libraries, ({ licenceFiles }) =>
    licenceFiles.map((file) => readFileSync(file, 'utf8').trim()).join('\n\n'),
  );
  const rule = '='.repeat(80);
  return Array.from(byText, ([text, group]) => {
    const titles = group.map(({ title }) => title).join('\n');
    return `${rule}\n${titles}\n${rule}\n\n${text || 'Published with the name of the licence, and no text.'}\n\n`;
  }).join('');
}

/**
 * Writes the notices of all that is bundled beside the builds that share this plugin. Vite's `build.license` omits
 * NOTICE files, and the main build overwrites the list that it makes for the workers.
 */
export function licenceNotices(): Plugin {
  // Parts of AssemblyScript's standard library are compiled into the kernels.
  const bundled = new Set([resolve('node_modules/assemblyscript')]);
  return {
    name: 'licence-notices',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) bundled.add(id);
    },
    writeBundle({ dir }) {
      writeFileSync(join(dir!, '..', NOTICES_FILE), formatNotices(packagesOf(bundled)));
    },
  };
}
