import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron } from 'playwright-core';
import { describe, test, vi } from 'vitest';
import { missingForWindow, startDisplay } from '../../scripts/virtual-display.ts';
import { obtainRuntime } from '../../src/cli/launch/runtime.ts';
import type { MenuCommand } from '../../src/domain/desktop.ts';
import type { TaskName } from '../../src/main/jobs/pool.ts';
import { whileHolding } from './hold.ts';
import { watchWork } from './idle.ts';
import { trafficIn } from './network-log.ts';

const root = resolve(import.meta.dirname, '../..');

/** To test another build: `electron-vite build --outDir dist/NAME`, then set EPIDESK_BUILD=dist/NAME. */
const build = resolve(root, process.env.EPIDESK_BUILD ?? 'out');

/** How long any one wait may take. Only a failure waits it out, so it is ample for the busiest machine. */
const PATIENCE = 120_000;

/** A menu that is fading out can still be found, a colour in transition has no one contrast, and a spinner slows its job. */
const STILL =
  '*, ::before, ::after { transition: none !important } .n-base-loading__container { display: none }';

/** `describe` for tests that need a window. Where none can be had they are skipped, or fail under CI. */
export function describeDesktop(name: string, body: () => void): void {
  const missing = missingForWindow();
  if (!missing) describe(name, body);
  else if (process.env.CI === 'true') test(name, () => Promise.reject(new Error(missing)));
  else describe.skip(`${name} (skipped: ${missing})`, body);
}

export type Desktop = Awaited<ReturnType<typeof launchDesktop>>;

/** Starts the built app at 1366×768, with settings and documents in a temporary folder. */
export async function launchDesktop({
  project,
  packaged,
  animated = false,
}: {
  project?: string;
  animated?: boolean;
  packaged?: { executablePath: string; env: Record<string, string> };
} = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'epidesk-desktop-')));
  const documents = join(folder, 'Documents');
  mkdirSync(documents);
  const display = await startDisplay();
  const networkLogs = { fromStart: join(folder, 'start.json'), closed: join(folder, 'network.json') };
  const socketLog = join(folder, 'sockets.txt');
  writeFileSync(socketLog, '');
  const args = [
    `--user-data-dir=${join(folder, 'settings')}`,
    `--log-net-log=${networkLogs.fromStart}`,
    ...(packaged ? [] : [join(import.meta.dirname, 'watched-app.js')]),
  ];
  const app = await _electron
    .launch({
      executablePath: packaged?.executablePath ?? obtainRuntime(),
      args: project ? [...args, project] : args,
      env: {
        ...display.env,
        ...packaged?.env,
        EPIDESK_MAIN: join(build, 'main/desktop.js'),
        EPIDESK_SOCKET_LOG: socketLog,
      },
      timeout: PATIENCE,
    })
    .catch((error) => {
      display.stop();
      throw error;
    });

  /** Console errors and uncaught exceptions, of the page and of the main process. */
  const errors: string[] = [];
  /** Every address outside the app that the page asked for. */
  const requests: string[] = [];
  app.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  app.context().on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  app.context().on('weberror', (event) => errors.push(String(event.error().stack)));
  app.context().on('request', (request) => {
    if (!/^(epidesk|data|blob):/.test(request.url())) requests.push(request.url());
  });

  const page = await app.firstWindow({ timeout: PATIENCE });
  page.setDefaultTimeout(PATIENCE);
  // What the main process evaluates is async, because the inspector can lose a plain result to garbage collection.
  await app.evaluate(async ({ app, BrowserWindow, dialog, shell }, documents) => {
    app.setPath('documents', documents);
    BrowserWindow.getAllWindows()[0].setContentSize(1366, 768);
    const stub = ((globalThis as any).stub = { answers: [] as string[][], shown: [] as object[] });
    const next = (options: object) => (stub.shown.push(options), stub.answers.shift() ?? []);
    Object.assign(dialog, {
      async showOpenDialog(_window: unknown, options: object) {
        const filePaths = next(options);
        return { canceled: filePaths.length === 0, filePaths };
      },
      async showSaveDialog(_window: unknown, options: object) {
        const [filePath = ''] = next(options);
        return { canceled: !filePath, filePath };
      },
      async showMessageBox(_window: unknown, options: { buttons?: string[] }) {
        const [button] = next(options);
        return { response: Math.max(0, options.buttons?.indexOf(button) ?? 0) };
      },
    });
    shell.showItemInFolder = (path) => void stub.shown.push({ showItemInFolder: path });
  }, documents);
  await app.evaluate(async ({ netLog }, path) => netLog.startLogging(path), networkLogs.closed);
  const idle = await watchWork(app, page);
  await page.waitForLoadState();
  if (!animated) await page.addStyleTag({ content: STILL });

  /** Queues the answer to the next system dialog: paths, or a button's label. With none it is cancelled. */
  async function answerDialog(...answer: string[]): Promise<void> {
    await idle();
    await app.evaluate(async (_, answer) => void (globalThis as any).stub.answers.push(answer), answer);
  }

  let quitting: Promise<void> | undefined;
  const quit = () =>
    (quitting ??= app.evaluate(async ({ netLog }) => netLog.stopLogging()).finally(() => app.close()));

  return {
    app,
    page,
    documents,
    errors,
    requests,
    idle,
    answerDialog,
    whileHolding: (task: TaskName, action: () => Promise<void>) => whileHolding(app, page, task, action),
    /** Runs an operation as the page would. A refusal is thrown. */
    async call(name: string, input = {}): Promise<any> {
      const reply = await page.evaluate(
        ([name, input]) => (window as any).epidesk.call(name, input),
        [name, input],
      );
      if (!reply.ok) throw new Error(reply.message);
      return reply.value;
    },
    /** Gives this name to the dialog that `action` opens, and waits until the file is written and the page knows it. */
    async saveAs(name: string, action: () => Promise<unknown>): Promise<string> {
      const path = join(documents, name);
      await answerDialog(path);
      await action();
      await vi.waitUntil(() => existsSync(path), { timeout: PATIENCE, interval: 20 });
      await idle();
      return path;
    },
    /** The options of each system dialog shown so far. */
    dialogsShown: (): Promise<any[]> => app.evaluate(async () => (globalThis as any).stub.shown),
    async chooseMenu(command: MenuCommand) {
      await idle();
      await app.evaluate(
        async ({ Menu }, id) => void Menu.getApplicationMenu()!.getMenuItemById(id)!.click(),
        command,
      );
    },
    /** Drops real files on the middle of the element that `selector` finds. */
    async dropFiles(selector: string, files: string[]) {
      await idle();
      const box = (await page.locator(selector).boundingBox())!;
      const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      const session = await app.context().newCDPSession(page);
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
        const data = { items: [], files, dragOperationsMask: 1 };
        await session.send('Input.dispatchDragEvent', { type, ...at, data });
      }
      await session.detach();
    },
    /** Writes test-results/NAME.png. */
    screenshot: (name: string) =>
      page.screenshot({ path: join(root, 'test-results', `${name}.png`), animations: 'disabled' }),
    /** Quits the app, and keeps its files. */
    quit,
    /** Quits the app, and removes its files. Fails if anything went to the network meanwhile. */
    async close() {
      await quit().finally(display.stop);
      if (!existsSync(folder)) return;
      const traffic = [...trafficIn(networkLogs), ...(readFileSync(socketLog, 'utf8').match(/.+/g) ?? [])];
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      if (traffic.length > 0) throw new Error(`A request left the app:\n${traffic.join('\n')}`);
    },
  };
}
