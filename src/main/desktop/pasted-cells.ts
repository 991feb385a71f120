import { hash } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Pasted cells are imported like any table, from temporary files that only this user can read. */
export class PastedCells {
  readonly #temporaryFolder: string;
  readonly #prefix: string;
  #folder: string | undefined;
  #count = 0;

  /** One app runs for each settings folder, so whatever bears its mark is this app's, or was left by a crash. */
  constructor(temporaryFolder: string, settingsFolder: string) {
    this.#temporaryFolder = temporaryFolder;
    this.#prefix = `epidesk-pasted-${hash('sha256', settingsFolder).slice(0, 8)}-`;
  }

  async save(text: string): Promise<string> {
    this.#folder ??= mkdtempSync(join(this.#temporaryFolder, this.#prefix));
    const path = join(this.#folder, `Pasted cells${++this.#count > 1 ? ` ${this.#count}` : ''}.tsv`);
    await writeFile(path, text);
    return path;
  }

  /** Cells may name patients, so they go when the app quits, and after a crash when it next starts. */
  clear(): void {
    try {
      for (const name of readdirSync(this.#temporaryFolder))
        if (name.startsWith(this.#prefix)) rmSync(join(this.#temporaryFolder, name), { recursive: true });
    } catch {
      // What another program holds open goes the next time, and must not stop the app from starting.
    }
  }
}
