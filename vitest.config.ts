import { availableParallelism } from 'node:os';
import { defineConfig, type Plugin } from 'vitest/config';

/** The build bundles a worker imported with `?modulePath`; in tests Node runs its TypeScript source. */
const workerSource: Plugin = {
  name: 'worker-source',
  enforce: 'pre',
  load(id) {
    const [path, query] = id.split('?');
    return query === 'modulePath' ? `export default ${JSON.stringify(path)}` : undefined;
  },
};

export default defineConfig({
  plugins: [workerSource],
  test: {
    include: ['tests/**/*.test.ts'],
    maxWorkers: availableParallelism(),
    // Generous, since tests share two cores with each other and with the type checker.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
