import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      rolldownOptions: { input: { desktop: 'src/main/desktop/index.ts', cli: 'src/cli/index.ts' } },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: { plugins: [vue()] },
});
