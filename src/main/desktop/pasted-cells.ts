import { app } from 'electron';
import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Pasted cells are imported like any table, from files that only this user can read and that go when the app quits. */
export class PastedCells {
  #folder: string | undefined;
  #count = 0;

  constructor() {
    app.on('quit', () => this.#folder && rmSync(this.#folder, { recursive: true, force: true }));
  }

  async save(text: string): Promise<string> {
    this.#folder ??= mkdtempSync(join(tmpdir(), 'epidesk-pasted-'));
    const path = join(this.#folder, `Pasted cells${++this.#count > 1 ? ` ${this.#count}` : ''}.tsv`);
    await writeFile(path, text);
    return path;
  }
}
