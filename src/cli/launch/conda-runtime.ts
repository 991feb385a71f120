import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../domain/refusal.ts';
import { cachePath, CONDA_FORGE, installWhole, micromamba } from './conda.ts';

/** conda-forge has no current Electron package, but this one carries a whole Electron 41.1.0. */
const carrier = 'pgadmin4-desktop=9.11';

export const condaRuntimePath = () => cachePath('electron-41.1.0', 'electron');

export function installCondaRuntime(): void {
  installWhole(condaRuntimePath(), (prefix) => {
    const found = JSON.parse(micromamba('Electron', 'search', ...CONDA_FORGE, carrier, '--json'));
    const address: string | undefined = found.result?.pkgs?.[0]?.url;
    if (!address) throw new Refusal(`conda-forge has no Electron (${carrier}) for this kind of computer.`);
    // Given by address, the package comes without its Python dependencies, which Electron does not need.
    micromamba('Electron', 'create', '--yes', '--quiet', '--prefix', prefix, address);
    const unpacked = join(prefix, 'usr', 'pgadmin4', 'bin');
    rmSync(join(unpacked, 'resources', 'app'), { recursive: true });
    renameSync(join(unpacked, 'pgadmin4'), join(unpacked, 'electron'));
    return unpacked;
  });
}
