import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasDisplay } from '../src/cli/launch/display.ts';

if (hasDisplay()) {
  process.argv.splice(2, 0, 'open');
} else {
  console.error('There is no display to open a window on, so here is "epidesk demo" instead.\n');
  mkdirSync('demo', { recursive: true });
  process.argv.splice(2, Infinity, 'demo', join('demo', 'simulated-outbreak.epidesk'));
}
// The command runs in this process, which saves starting another and passing signals on to it.
await import(new URL('../bin/epidesk.js', import.meta.url).href);
