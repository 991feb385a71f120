import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { writeOutputs } from '../../formats/output-file.ts';

/** Where this user has saved each project's report. Unlike a path inside a project, nobody else can have put one here. */
export class ReportPaths {
  readonly #file: string | undefined;

  constructor(settingsFolder?: string) {
    this.#file = settingsFolder && join(settingsFolder, 'report-paths.json');
  }

  /** If they cannot be read or saved, the user is only asked again. */
  async all(): Promise<Record<string, string | undefined>> {
    try {
      const text = this.#file ? await readFile(this.#file, 'utf8') : '{}';
      return z.record(z.string(), z.string()).parse(JSON.parse(text));
    } catch {
      return {};
    }
  }

  /** A file belongs to the last project whose report was saved in it. */
  async set(project: string, report: string): Promise<void> {
    if (!this.#file) return;
    const others = Object.entries(await this.all()).filter(([, path]) => path !== report);
    const content = JSON.stringify(Object.fromEntries([...others, [project, report]]));
    await writeOutputs([{ path: this.#file, replace: true, content }], { makeFolders: true }).catch(() => {});
  }
}
