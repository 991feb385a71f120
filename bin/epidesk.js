#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import module from 'node:module';
import { dirname, join } from 'node:path';

const require = module.createRequire(import.meta.url);
const commandLine = new URL('../out/main/cli.js', import.meta.url);

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** better-sqlite3 crashes on Node 20, so npm installs a Node 24 beside it and the command moves there. */
function moveToBundledNode() {
  const folder = dirname(require.resolve('node/package.json'));
  const node = join(folder, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
  if (!existsSync(node)) {
    fail(
      `EpiDesk needs Node 24, and its own copy is missing. Run "npm rebuild node --ignore-scripts=false" in EpiDesk's folder.`,
    );
  }
  const child = spawn(node, [...process.execArgv, ...process.argv.slice(1)], { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    // Windows tells every process in the console itself, and kill() there would allow no tidying up.
    process.on(signal, () => process.platform === 'win32' || child.kill(signal));
  }
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

if (!existsSync(commandLine)) {
  fail(`EpiDesk has not been built. Run "npm install" in EpiDesk's folder.`);
} else if (parseInt(process.versions.node) < 24) {
  moveToBundledNode();
} else {
  // Workers use the cache only when the environment names it.
  const { directory } = module.enableCompileCache();
  if (directory) process.env.NODE_COMPILE_CACHE ??= directory;
  await import(commandLine.href);
}
