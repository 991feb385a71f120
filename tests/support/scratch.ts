import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that goes when the test file ends. The function gives paths in it, and writes the content if there is any. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'epidesk-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name = '', content?: string | Uint8Array) => {
    const path = join(folder, name);
    if (content !== undefined) writeFileSync(path, content);
    return path;
  };
}
