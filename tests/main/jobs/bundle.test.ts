import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };

// electron.vite.config.ts gives the reason.
test('the build imports only packages of the main thread, and requires those that a worker loads', () => {
  const code = globSync('out/main/*.js').map((file) => readFileSync(file, 'utf8'));
  const isImported = (name: string) => code.some((text) => text.includes(`from "${name}"`));
  expect(Object.keys(manifest.dependencies).filter(isImported)).toEqual(['electron', 'piscina']);
});
