import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { hasDisplay } from '../src/cli/launch/display.ts';

/** Each run gets a folder of its own, since the user may have gone on working in the last one. */
function demoWords(): string[] {
  console.error('There is no display to open a window on, so here is "epidesk demo" instead.\n');
  mkdirSync('demo', { recursive: true });
  return ['demo', join(mkdtempSync(join('demo', 'run-')), 'sample.epidesk')];
}

// The command runs in this process, which saves starting another and passing signals on to it.
const words = hasDisplay() ? ['open', ...process.argv.slice(2)] : demoWords();
process.argv.splice(2, Infinity, ...words);
await import(new URL('../bin/epidesk.js', import.meta.url).href);
