/**
 * `npm run package:check -- EXECUTABLE` takes a packaged app through every screen of the sample, with no Node on its
 * path and an empty home folder. It must train with EPIDESK_BACKEND, or else natively.
 */
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { launchDesktop } from './desktop/harness.ts';
import { tourSample } from './desktop/tour.ts';

assert(process.argv[2], 'Name the executable of the packaged app.');
const backend = process.env.EPIDESK_BACKEND || 'native';
const home = mkdtempSync(join(tmpdir(), 'epidesk-home-'));
const env = { PATH: home, HOME: home, XDG_CACHE_HOME: home, EPIDESK_BACKEND: backend };
const desktop = await launchDesktop({ packaged: { executablePath: resolve(process.argv[2]), env } });
try {
  const { app, page } = desktop;
  assert(await app.evaluate(({ app }) => app.isPackaged));
  const ask = async (name: string) => (await page.evaluate<any>(`epidesk.call('${name}', {})`)).value;
  let sample = '';
  await tourSample(desktop, async (name) => {
    sample ||= (await ask('project.summary'))?.path;
    await desktop.screenshot(`packaged-${name}`);
    console.log(name);
  });

  // The tour ends in another project. This event is what macOS sends on a double click.
  await app.evaluate(({ app }, path) => app.emit('open-file', { preventDefault() {} }, path), sample);
  await page.getByText('Simulated data', { exact: true }).first().waitFor();
  const models: any[] = await ask('topics.list');
  assert.deepEqual(new Set(models.map((model) => model.backend)), new Set([backend]));
  assert.deepEqual(desktop.errors, []);
} finally {
  await desktop.close();
  rmSync(home, { recursive: true, force: true });
}
console.log(`The packaged app showed every screen, and trained with the ${backend} back end.`);
