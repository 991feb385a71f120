/**
 * `npm run package:check -- EXECUTABLE` tries a packaged app's command line, then every screen of the sample, with no
 * Node on its path and an empty home folder. It must train with EPIDESK_BACKEND, or else natively.
 */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { NOTICES_FILE } from '../scripts/licence-notices.ts';
import { launchDesktop } from './desktop/harness.ts';
import { tourSample } from './desktop/tour.ts';

assert(process.argv[2], 'Name the executable of the packaged app.');
const backend = process.env.EPIDESK_BACKEND || 'native';
const executablePath = resolve(process.argv[2]);
const [onWindows, onMac] = [process.platform === 'win32', process.platform === 'darwin'];
const resources = join(executablePath, onMac ? '../../Resources' : '../resources');
const launcher = join(resources, onMac ? 'bin' : '../bin', onWindows ? 'epidesk.cmd' : 'epidesk');

const home = mkdtempSync(join(tmpdir(), 'epidesk-home-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
// The launcher needs these two, and Node may share their folder.
for (const tool of onWindows ? [] : ['dirname', 'readlink'])
  symlinkSync(`/usr/bin/${tool}`, join(home, tool));
const env = { PATH: home, HOME: home, XDG_CACHE_HOME: home, EPIDESK_BACKEND: backend };

function epidesk(words: string, expectedStatus = 0) {
  // Windows runs a .cmd file only through a shell.
  const options = { shell: true, cwd: home, env: { ...process.env, ...env }, encoding: 'utf8' } as const;
  const result = spawnSync(`"${launcher}" ${words}`, options);
  assert.equal(result.status, expectedStatus, result.stderr);
  console.log(`epidesk ${words}`);
  return result;
}

const notices = readFileSync(join(resources, 'app', 'out', NOTICES_FILE), 'utf8');
// One library each from the page, the main process, the workers and node_modules.
for (const name of ['echarts', 'commander', 'stopwords-iso', 'better-sqlite3']) {
  assert(notices.includes(`\n${name} `), `The notices lack ${name}.`);
}

assert.match(epidesk('demo "A demo.epidesk"').stdout, /Report: .*A demo\.html/);
assert.equal(JSON.parse(epidesk('topics "A demo.epidesk" --k 5 --json').stdout).backend, backend);
assert.match(epidesk('open absent.epidesk', 1).stderr, /There is no project at absent\.epidesk/);

const desktop = await launchDesktop({ packaged: { executablePath, env } });
try {
  const { app, page } = desktop;
  assert(await app.evaluate(async ({ app }) => app.isPackaged));
  const ask = async (name: string) => (await page.evaluate<any>(`epidesk.call('${name}', {})`)).value;
  let sample = '';
  await tourSample(desktop, async (name) => {
    sample ||= (await ask('project.summary'))?.path;
    await desktop.screenshot(`packaged-${name}`);
    console.log(name);
  });

  // The tour ends in another project. This event is what macOS sends on a double click.
  await app.evaluate(async ({ app }, path) => app.emit('open-file', { preventDefault() {} }, path), sample);
  await page.getByText('Simulated data', { exact: true }).first().waitFor();
  const models: any[] = await ask('topics.list');
  assert.deepEqual(new Set(models.map((model) => model.backend)), new Set([backend]));
  assert.deepEqual(desktop.errors, []);
} finally {
  await desktop.close();
}
console.log(`The packaged app ran commands, showed every screen, and trained with the ${backend} back end.`);
