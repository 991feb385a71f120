import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Refusal } from '../../domain/refusal.ts';

/** A download that has stalled is given up after this many milliseconds. */
export const DOWNLOAD_LIMIT = 10 * 60_000;

export const CONDA_FORGE = ['--override-channels', '-c', 'conda-forge'];

export function cachePath(...names: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'epidesk', ...names);
}

export function canUseConda(): boolean {
  return process.platform === 'linux' && spawnSync('micromamba', ['--version']).status === 0;
}

/** Runs micromamba and returns what it printed. A failure names what was `wanted`. */
export function micromamba(wanted: string, ...words: string[]): string {
  try {
    return execFileSync('micromamba', words, { encoding: 'utf8', stdio: 'pipe', timeout: DOWNLOAD_LIMIT });
  } catch (error) {
    throw new Refusal(`${wanted} could not be taken from conda-forge. ${(error as Error).message.trim()}`);
  }
}

/**
 * Makes the folder that holds `file`. `unpack` works at a new path beside it and returns the finished folder, which is
 * renamed last, so an interrupted run leaves nothing half-made.
 */
export function installWhole(file: string, unpack: (prefix: string) => string): void {
  const folder = dirname(file);
  const unfinished = `${folder}.partial`;
  mkdirSync(unfinished, { recursive: true });
  const staging = mkdtempSync(join(unfinished, 'attempt-'));
  try {
    renameSync(unpack(join(staging, 'prefix')), folder);
  } catch (error) {
    // Another process may have finished first.
    if (!existsSync(file)) throw error;
  } finally {
    // Once the folder is there, what interrupted runs left behind can go too.
    rmSync(existsSync(file) ? unfinished : staging, { recursive: true, force: true, maxRetries: 3 });
  }
}
