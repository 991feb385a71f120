import { availableParallelism } from 'node:os';
import { dirname, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

/** The build bundles a worker imported with `?modulePath`; in tests Node runs its TypeScript source. */
const workerSource: Plugin = {
  name: 'worker-source',
  enforce: 'pre',
  resolveId: (id, importer) =>
    importer && id.endsWith('?modulePath') ? `\0worker:${resolve(dirname(importer), id)}` : undefined,
  load: (id) =>
    id.startsWith('\0worker:')
      ? `export default ${JSON.stringify(id.slice('\0worker:'.length, -'?modulePath'.length))}`
      : undefined,
};

export default defineConfig({
  plugins: [workerSource],
  test: {
    include: ['tests/**/*.test.ts'],
    maxWorkers: availableParallelism(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
