import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const layers = {
  methods: 'methods',
  formats: 'formats',
  workers: 'workers',
  'main/store': 'store',
  'main/jobs': 'jobs',
  'main/operations': 'operations',
  'main/desktop': 'desktop',
  preload: 'preload',
  cli: 'cli',
  renderer: 'renderer',
};

/** Imports run one way: a folder may use `domain`, itself, and the layers named here. */
function layer(folder, { uses = [], typesOf = [], except, system = true, electron = false } = {}) {
  const closed = Object.keys(layers).filter((name) => name !== folder && !uses.includes(name));
  const patterns = closed.map((name) => ({
    regex: `^(\\.\\./)+(main/)?${layers[name]}/${except ? `(?!${except})` : ''}`,
    allowTypeImports: typesOf.includes(name),
    message: `${folder} may not import ${name}: see docs/architecture.md.`,
  }));
  if (!electron) patterns.push({ regex: '^electron$', message: 'Only desktop and preload use Electron.' });
  if (!system) patterns.push({ regex: '^node:', message: `${folder} does no input or output.` });
  return {
    files: [`src/${folder}/**`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['out', 'dist', '.runtime', '**/*.generated.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/recommended'],
  prettier,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: 'error', 'vue/no-v-html': 'error' },
  },
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  { files: ['tests/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  layer('domain', { system: false }),
  layer('methods', { system: false }),
  layer('formats'),
  layer('main/store'),
  layer('workers', { uses: ['methods', 'formats'], except: 'read/' }),
  layer('main/jobs', { typesOf: ['workers'], except: 'index\\.ts\\?modulePath$' }),
  layer('main/operations', { uses: ['main/store', 'main/jobs', 'formats'] }),
  layer('main/desktop', { uses: ['main/operations'], electron: true }),
  layer('cli', { uses: ['main/operations'] }),
  layer('preload', { typesOf: ['main/operations'], system: false, electron: true }),
  layer('renderer', { typesOf: ['main/operations'], system: false }),
);
