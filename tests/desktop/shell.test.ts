import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startDisplay } from '../../scripts/virtual-display.ts';
import { Store } from '../../src/main/store/store.ts';
import { scratchFolder } from '../support/scratch.ts';
import { describeDesktop, launchDesktop, type Desktop } from './harness.ts';

const scratch = scratchFolder();

const call = ({ page }: Desktop, name: string, input: unknown = {}): Promise<any> =>
  page.evaluate(([name, input]) => (window as any).epidesk.call(name, input), [name, input]);

const ready = ({ page }: Desktop) => page.locator('html[data-ready=true]').waitFor({ state: 'attached' });

async function chooseSavePath(desktop: Desktop, extension: string, ...answers: string[]) {
  for (const answer of answers) await desktop.answerDialog(answer);
  return desktop.page.evaluate(
    (extension) => window.epidesk.chooseSavePath({ name: 'Amanat/Sana’a', extension }),
    extension,
  );
}

/** A server that lasts for one test, and counts the connections made to it. */
async function localServer() {
  const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const seen = { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, connections: 0 };
  server.on('connection', () => seen.connections++);
  return seen;
}

describeDesktop('the window', () => {
  let desktop: Desktop;
  beforeAll(async () => {
    desktop = await launchDesktop();
    await ready(desktop);
  });
  afterAll(() => desktop?.close());

  test('opens without errors, and gives the page the bridge but no Node', async () => {
    expect(desktop.errors).toEqual([]);
    await expect.poll(() => desktop.page.evaluate('[innerWidth, innerHeight]')).toEqual([1366, 768]);
    expect(await desktop.page.evaluate('[typeof epidesk, typeof require, typeof process]')).toEqual([
      'object',
      'undefined',
      'undefined',
    ]);
    const preferences = await desktop.app.evaluate(async ({ webContents }) =>
      (webContents.getAllWebContents()[0] as any).getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  });

  test('runs no script that is written into the page', async () => {
    const ran = await desktop.page.evaluate(() => {
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
      return 'ran' in window;
    });
    expect(ran).toBe(false);
  });

  test('refuses unknown operations and malformed input', async () => {
    expect(await call(desktop, 'constructor')).toMatchObject({ ok: false, name: 'Refusal' });
    expect(await call(desktop, 'jobs.cancel', { id: 'all' })).toMatchObject({ ok: false, name: 'Refusal' });
    await expect(chooseSavePath(desktop, '../csv')).rejects.toThrow();
  });

  test('writes only where the user chose to save', async () => {
    const table = { path: join(desktop.documents, 'table.csv'), headers: ['cases'], rows: [[3]] };
    expect((await call(desktop, 'table.save', table)).message).toContain('was not chosen');
    expect(existsSync(table.path)).toBe(false);

    expect(await chooseSavePath(desktop, 'csv', table.path)).toBe(table.path);
    expect((await desktop.dialogsShown()).at(-1).defaultPath).toMatch(/Amanat-Sana’a\.csv$/);
    expect(await call(desktop, 'table.save', { ...table, replace: true })).toMatchObject({ ok: true });
    expect(readFileSync(table.path, 'utf8')).toContain('cases');
  });

  test('reads only files that the user chose, and does not overwrite them', async () => {
    const path = join(desktop.documents, 'counts.csv');
    const text = 'date,location,cases\n2021-01-03,Aden,4\n2021-01-10,Aden,6\n';
    writeFileSync(path, text);
    const inspect = () => call(desktop, 'import.inspect', { files: [path], choices: { kind: 'counts' } });
    expect((await inspect()).message).toContain('was not chosen');

    await desktop.answerDialog(path);
    await desktop.page.evaluate(() => window.epidesk.chooseFiles('data'));
    expect((await inspect()).message ?? '').not.toContain('was not chosen');
    const overwrite = await call(desktop, 'table.save', { path, headers: ['a'], rows: [], replace: true });
    expect(overwrite).toMatchObject({ ok: false, name: 'Refusal' });
    expect(readFileSync(path, 'utf8')).toBe(text);
  });

  test('gives no path for a file that the page made up', async () => {
    const paths = await desktop.page.evaluate(() =>
      window.epidesk.acceptDropped([new File([], 'counts.csv')]),
    );
    expect(paths).toEqual([]);
  });

  test('asks before a name typed without its extension replaces a file', async () => {
    const typed = join(desktop.documents, 'earlier');
    expect(await chooseSavePath(desktop, 'csv', typed)).toBe(`${typed}.csv`);
    writeFileSync(`${typed}.csv`, 'kept');
    expect(await chooseSavePath(desktop, 'csv', typed, 'Cancel')).toBeNull();
    expect(await chooseSavePath(desktop, 'csv', typed, 'Replace')).toBe(`${typed}.csv`);
  });

  test('offers a sample path that is still free', async () => {
    writeFileSync(join(desktop.documents, 'Sample outbreak.epidesk'), '');
    expect(await desktop.page.evaluate(() => window.epidesk.samplePath())).toBe(
      join(desktop.documents, 'Sample outbreak 2.epidesk'),
    );
  });

  test('grants no permission, opens no window and reaches no server', async () => {
    const server = await localServer();
    const { address } = server;
    const outcomes = await desktop.page.evaluate(async (address) => {
      const outcomes = [
        await Notification.requestPermission(),
        window.open(address),
        await fetch(address, { mode: 'no-cors' }).catch(() => 'failed'),
      ];
      location.href = address;
      return outcomes;
    }, address);
    expect(outcomes).toEqual(['denied', null, 'failed']);
    const fromMain = await desktop.app.evaluate(
      async ({ net }, address) => net.fetch(address).catch(() => 'failed'),
      address,
    );
    expect(fromMain).toBe('failed');
    expect(await desktop.page.evaluate('location.origin')).toBe('epidesk://app');
    expect(server.connections).toBe(0);
  });
});

describeDesktop('starting and quitting', () => {
  async function launch(options?: Parameters<typeof launchDesktop>[0]) {
    const desktop = await launchDesktop(options);
    onTestFinished(desktop.close);
    await ready(desktop);
    return desktop;
  }

  test('a project made from the menu is one file after quitting, pasted cells are gone, and it opens from the command line', async () => {
    const first = await launch();
    const path = join(first.documents, 'Ébola 2021.epidesk');
    await first.answerDialog(path);
    await first.chooseMenu('new');
    await expect.poll(async () => (await call(first, 'project.summary')).value?.path).toBe(path);
    const [cells] = await first.page.evaluate(() => window.epidesk.acceptPasted('name\tonset'));
    expect(existsSync(cells)).toBe(true);
    await first.idle();
    const process = first.app.process();
    await first.quit();
    expect([process.exitCode, existsSync(cells)]).toEqual([0, false]);
    expect(readdirSync(first.documents)).toEqual(['Ébola 2021.epidesk']);

    const second = await launch({ project: path });
    await expect.poll(async () => (await call(second, 'project.summary')).value?.name).toBe('Ébola 2021');
  });

  test.runIf(process.platform === 'linux')(
    'epidesk open reuses a running window, and Ctrl-C closes it tidily',
    async () => {
      const folder = scratch('open');
      mkdirSync(folder);
      const display = await startDisplay();
      const [one, other] = ['one', 'other'].map((name) => join(folder, `${name}.epidesk`));
      for (const path of [one, other]) Store.create(path);
      const open = (path: string) =>
        spawn(process.execPath, ['bin/epidesk.js', 'open', path], {
          env: { ...display.env, XDG_CONFIG_HOME: join(folder, 'settings') },
          stdio: 'ignore',
          detached: true,
        });
      const opened = (path: string) => expect.poll(() => existsSync(`${path}-wal`)).toBe(true);

      const first = open(one);
      onTestFinished(() => {
        first.kill();
        display.stop();
      });
      await opened(one);
      expect(await once(open(other), 'exit')).toEqual([0, null]);
      await opened(other);
      // A terminal signals the whole process group.
      process.kill(-first.pid!, 'SIGINT');
      expect(await once(first, 'exit')).toEqual([0, null]);
      expect(readdirSync(folder).sort()).toEqual(['one.epidesk', 'other.epidesk', 'settings']);
    },
  );

  test('a stored result that a screen cannot draw gets a message', async () => {
    const project = scratch('theirs.epidesk', gunzipSync(readFileSync('tests/fixtures/format-1.epidesk.gz')));
    new Sqlite(project)
      .exec(`UPDATE runs SET result = json_set(result, '$.result.families', 7) WHERE method = 'index'`)
      .close();
    const { page } = await launch({ project });
    await page.getByRole('link', { name: 'Index', exact: true }).click();
    await page.getByText('could not be shown. A result in the project may be damaged').waitFor();
  });

  test('a socket of Node’s would be noticed, in the main thread or a worker', async () => {
    const request = `fetch('${(await localServer()).address}')`;
    const desktop = await launch();
    await desktop.app.evaluate(request);
    await desktop.app.evaluate(async (_, request) => {
      const { Worker } = process.getBuiltinModule('node:worker_threads');
      const worker = new Worker(`${request}.then(() => process.exit())`, { eval: true });
      await new Promise((resolve) => worker.on('exit', resolve));
    }, request);
    await expect(desktop.close()).rejects.toThrow(/socket in the main thread\n.*socket in a worker$/);
  });

  test('a request of Chromium’s would be noticed, and without the filter still reaches no server', async () => {
    const server = await localServer();
    const desktop = await launch();
    await desktop.app.evaluate(async ({ net, session }, address) => {
      session.defaultSession.webRequest.onBeforeRequest(null);
      await net.fetch(address).catch(() => {});
    }, server.address);
    await expect(desktop.close()).rejects.toThrow(server.address);
    expect(server.connections).toBe(0);
  });

  test('typing, which wakes a spell checker, causes no request and no look-up', async () => {
    const desktop = await launch();
    await desktop.page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus());
    await desktop.page.keyboard.type('cholerra in Aden ');
    await expect(desktop.close()).resolves.toBeUndefined();
    expect(desktop.requests).toEqual([]);
  });
});
