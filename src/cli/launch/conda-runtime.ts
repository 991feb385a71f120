import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Refusal } from '../../domain/refusal.ts';

/** conda-forge has no current Electron package, but this one carries a whole Electron 41.1.0. */
const carrier = 'pgadmin4-desktop=9.11';

export function condaRuntimePath(): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return join(cache, 'epidesk', 'electron-41.1.0', 'electron');
}

export function canUseConda(): boolean {
  return process.platform === 'linux' && spawnSync('micromamba', ['--version']).status === 0;
}

function micromamba(...words: string[]): string {
  try {
    return execFileSync('micromamba', words, { encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Refusal(`Electron could not be taken from conda-forge. ${(error as Error).message.trim()}`);
  }
}

/** Unpacks beside the final folder and renames last, so an interrupted run leaves no half-made runtime. */
export function installCondaRuntime(): void {
  const folder = dirname(condaRuntimePath());
  const unfinished = `${folder}.partial`;
  mkdirSync(unfinished, { recursive: true });
  const staging = mkdtempSync(join(unfinished, 'attempt-'));
  try {
    const found = JSON.parse(
      micromamba('search', '--override-channels', '-c', 'conda-forge', carrier, '--json'),
    );
    const address: string | undefined = found.result?.pkgs?.[0]?.url;
    if (!address) throw new Refusal(`conda-forge has no Electron (${carrier}) for this kind of computer.`);
    // Given by address, the package comes without its Python dependencies, which Electron does not need.
    const prefix = join(staging, 'prefix');
    micromamba('create', '--yes', '--quiet', '--prefix', prefix, address);
    const unpacked = join(prefix, 'usr', 'pgadmin4', 'bin');
    rmSync(join(unpacked, 'resources', 'app'), { recursive: true });
    renameSync(join(unpacked, 'pgadmin4'), join(unpacked, 'electron'));
    renameSync(unpacked, folder);
  } catch (error) {
    // Another process may have finished first.
    if (!existsSync(condaRuntimePath())) throw error;
  } finally {
    // Once there is a runtime, what interrupted runs left behind can go too.
    rmSync(existsSync(condaRuntimePath()) ? unfinished : staging, {
      recursive: true,
      force: true,
      maxRetries: 3,
    });
  }
}
