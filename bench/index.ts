// Times the built app. Usage: npm run bench -- [DATA_DIR] [SECTION...]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { benchForecast, benchImport, benchStart } from './commands.ts';
import { benchPanels } from './forecast.ts';
import { benchLargeScreens, benchSampleScreens, benchYemenScreens } from './screens.ts';
import type { Bench } from './timing.ts';
import { benchWindow } from './window.ts';

const runScript = (name: string) => () =>
  execFileSync(process.execPath, [join(import.meta.dirname, name)], { stdio: 'inherit' });

const sections: Record<string, (bench: Bench) => unknown> = {
  start: benchStart,
  import: benchImport,
  forecast: benchForecast,
  panels: benchPanels,
  window: benchWindow,
  'screens-sample': benchSampleScreens,
  'screens-yemen': benchYemenScreens,
  'screens-large': benchLargeScreens,
  'large-table': runScript('import.ts'),
  trees: runScript('trees.ts'),
  features: runScript('features.ts'),
  topics: runScript('topics.ts'),
  'index-families': runScript('index-families.ts'),
  'index-dynamics': runScript('index-dynamics.ts'),
};

const words = process.argv.slice(2);
const named = words.filter((word) => Object.hasOwn(sections, word));
const others = words.filter((word) => !named.includes(word));
// npm runs scripts in the package's folder, and records where the user was.
const data = others.length > 0 ? resolve(process.env.INIT_CWD ?? '.', others[0]) : undefined;
if (others.length > 1 || (data && !existsSync(data))) {
  console.error(
    `"${others.at(-1)}" is neither the data folder nor one of ${Object.keys(sections).join(', ')}.`,
  );
  process.exit(1);
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}. Wall time: median of five runs (range); screens are timed once.`,
);
if (!data) console.log('No data folder was named, so the simulated sample stands in for Yemen.');
const scratch = mkdtempSync(join(tmpdir(), 'epidesk-bench-'));
try {
  for (const name of named.length > 0 ? named : Object.keys(sections))
    await sections[name]({ data, scratch });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
