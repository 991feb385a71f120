import { access, readFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import * as z from 'zod';
import { writeOutputs } from '../../formats/output-file.ts';

const MOST_RECENT = 8;

/** The list is a convenience, so one that cannot be read or saved never stops a project from opening. */
export class RecentProjects {
  readonly #file: string | undefined;

  constructor(settingsFolder?: string) {
    this.#file = settingsFolder && join(settingsFolder, 'recent-projects.json');
  }

  async #paths(): Promise<string[]> {
    try {
      return this.#file ? z.array(z.string()).parse(JSON.parse(await readFile(this.#file, 'utf8'))) : [];
    } catch {
      return [];
    }
  }

  /** Those that can be reached now: one on an unplugged disk comes back with the disk. */
  async list(): Promise<{ path: string; name: string }[]> {
    const paths = await this.#paths();
    const reached = await Promise.allSettled(paths.map((path) => access(path)));
    return paths
      .filter((_, index) => reached[index].status === 'fulfilled')
      .map((path) => ({ path, name: parse(path).name }));
  }

  async add(path: string): Promise<void> {
    if (!this.#file) return;
    const content = JSON.stringify([...new Set([path, ...(await this.#paths())])].slice(0, MOST_RECENT));
    await writeOutputs([{ path: this.#file, replace: true, content }], { makeFolders: true }).catch(() => {});
  }
}
