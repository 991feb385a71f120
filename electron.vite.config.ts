import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { licenceNotices } from './scripts/licence-notices.ts';

const notices = licenceNotices();

/**
 * Node 24.14 aborts the whole process if Cancel ends a thread while `import` scans a CommonJS package for its exports.
 * `require` makes no such scan.
 */
const requirePackages: Plugin = {
  name: 'require-packages',
  renderChunk: (code) =>
    code.replace(
      /^import (?:\* as )?(\S+) from ("better-sqlite3"|"@tensorflow\/tfjs-core");$/gm,
      'const $1 = process.getBuiltinModule("node:module").createRequire(import.meta.url)($2);',
    ),
};

export default defineConfig({
  main: {
    plugins: [notices, requirePackages],
    build: {
      rolldownOptions: {
        input: { desktop: 'src/main/desktop/index.ts', cli: 'src/cli/index.ts' },
        // With every chunk in one folder, `import.meta.dirname` is the same wherever a module lands.
        output: { chunkFileNames: '[name]-[hash].js' },
        // Building the workers counts as a slow plugin.
        checks: { bundlerTimings: false },
      },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    plugins: [vue(), notices],
    // Less to parse at start-up. Nothing is downloaded, so large chunks need no warning.
    build: { minify: true, modulePreload: { polyfill: false }, chunkSizeWarningLimit: Infinity },
  },
});
