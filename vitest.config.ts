import { availableParallelism } from 'node:os';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The build bundles a worker imported with `?modulePath`; in tests Node runs its TypeScript source. */
const workerSource: Plugin = {
  name: 'worker-source',
  enforce: 'pre',
  load(id) {
    const [path, query] = id.split('?');
    return query === 'modulePath' ? `export default ${JSON.stringify(path)}` : undefined;
  },
};

/** With no record of earlier runs, Vitest starts the largest files first, and a short slow one would end up running alone. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification) =>
      [/accessibility|markup|kills/, /desktop|cli/, /./].findIndex((pattern) => pattern.test(moduleId));
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig({
  plugins: [workerSource],
  test: {
    include: ['tests/**/*.test.ts'],
    maxWorkers: availableParallelism(),
    sequence: { sequencer: SlowFirst },
    // Generous, since tests share two cores with each other and with the type checker.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
