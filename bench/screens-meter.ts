import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import type { OperationInput, OperationName, OperationResult } from '../src/main/operations/index.ts';
import type { Desktop } from '../tests/desktop/harness.ts';

/** A screen is open once it has awaited nothing and changed nothing for this long. */
const QUIET_MILLISECONDS = 250;

/** Runs in the main process. Electron has no public way to watch a handler, hence its private map. */
const WATCH_MAIN = `{
  const { ipcMain } = process.getBuiltinModule('module').createRequire(process.execPath)('electron');
  const meter = (globalThis.meter = { pending: 0, answeredAt: 0, block: 0, blockCpu: 0 });
  const answer = ipcMain._invokeHandlers.get('call');
  ipcMain._invokeHandlers.set('call', async (...words) => {
    meter.pending++;
    return answer(...words).finally(() => (meter.pending--, (meter.answeredAt = Date.now())));
  });
  const cpu = ({ user, system } = process.threadCpuUsage()) => (user + system) / 1000;
  let last = [performance.now(), cpu()];
  setInterval(() => {
    const now = [performance.now(), cpu()];
    meter.block = Math.max(meter.block, now[0] - last[0]);
    meter.blockCpu = Math.max(meter.blockCpu, now[1] - last[1]);
    last = now;
  }, 10);
  null;
}`;

/** Runs in the page. The timer fires after the frame that shows a change has been painted. */
const WATCH_PAGE = `new MutationObserver(() => {
  window.drawnAt = Date.now();
  requestAnimationFrame(() => setTimeout(() => (window.drawnAt = Date.now())));
}).observe(document.body, { childList: true, subtree: true, characterData: true })`;

const column = (value: number) => value.toFixed(0).padStart(10);

/** Times what the running app does, and prints one row for each measurement. */
export class Meter {
  readonly #desktop: Desktop;

  constructor(desktop: Desktop) {
    this.#desktop = desktop;
  }

  async start(title: string): Promise<void> {
    await this.#main(WATCH_MAIN);
    await this.#desktop.page.evaluate(WATCH_PAGE);
    console.log(`\n${`${title} (ms)`.padEnd(48)}      wall       CPU     block block CPU`);
  }

  #main<Result>(expression: string): Promise<Result> {
    return this.#desktop.app.evaluate(expression);
  }

  #processes() {
    return this.#desktop.app.evaluate(({ app }) => app.getAppMetrics());
  }

  async #cpu(): Promise<number> {
    const processes = await this.#processes();
    return 1000 * processes.reduce((seconds, { cpu }) => seconds + (cpu.cumulativeCPUUsage ?? 0), 0);
  }

  /** `work` returns the wall time that it took. */
  async row(name: string, work: () => Promise<number>): Promise<void> {
    const before = await this.#cpu();
    await this.#main('meter.block = meter.blockCpu = 0');
    const wall = await work();
    const cpu = (await this.#cpu()) - before;
    const blocks = await this.#main<number[]>('[meter.block, meter.blockCpu]');
    console.log(name.padEnd(48) + [wall, cpu, ...blocks].map(column).join(''));
  }

  async call<Name extends OperationName>(name: Name, input: OperationInput<Name>) {
    const reply = await this.#desktop.page.evaluate<{
      ok: boolean;
      value: OperationResult<Name>;
      message: string;
    }>(`epidesk.call(${JSON.stringify(name)}, ${JSON.stringify(input)})`);
    if (!reply.ok) throw new Error(reply.message);
    return reply.value;
  }

  async operation<Name extends OperationName>(name: Name, input: OperationInput<Name>, title: string = name) {
    await this.row(title, async () => {
      const start = Date.now();
      await this.call(name, input);
      return Date.now() - start;
    });
    await this.settled();
  }

  /** Resolves with the time at which the screen last changed. */
  async settled(): Promise<number> {
    for (;;) {
      await pause(QUIET_MILLISECONDS / 2);
      const drawnAt = await this.#desktop.page.evaluate<number>('window.drawnAt ?? 0');
      const [pending, answeredAt] = await this.#main<number[]>('[meter.pending, meter.answeredAt]');
      const last = Math.max(drawnAt, answeredAt);
      if (pending === 0 && Date.now() - last > QUIET_MILLISECONDS) return last;
    }
  }

  screen(route: string, title: string): Promise<void> {
    return this.row(title, async () => {
      // Until the page first changes, it is still loading the screen's code.
      const start = await this.#desktop.page.evaluate<number>(
        `window.drawnAt = Infinity, location.hash = ${JSON.stringify(route)}, Date.now()`,
      );
      return (await this.settled()) - start;
    });
  }

  /** Starts a job, lets it run, and times from Cancel until it has stopped. */
  async cancel<Name extends OperationName>(name: Name, input: OperationInput<Name>, seconds: number) {
    const ended = this.call(name, input).then(
      () => 'finished',
      (error: Error) => error.message,
    );
    const outcome = await Promise.race([ended, pause(1000 * seconds)]);
    if (outcome) return console.log(`${name} ended before it could be cancelled: ${outcome}`);
    await this.row(`Cancel ${name} after ${seconds} s`, async () => {
      const start = Date.now();
      for (const { id } of await this.call('jobs.list', {})) await this.call('jobs.cancel', { id });
      await ended;
      return Date.now() - start;
    });
  }

  /** The proportional set size counts a page that processes share only once. Only Linux reports it. */
  async memory(title: string): Promise<void> {
    if (process.platform !== 'linux') return;
    const sizes = (await this.#processes()).map(({ pid, type }) => {
      const [, kilobytes] = /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))!;
      return { type, megabytes: Math.round(Number(kilobytes) / 1024) };
    });
    const total = sizes.reduce((sum, { megabytes }) => sum + megabytes, 0);
    const parts = sizes.map(({ type, megabytes }) => `${type} ${megabytes}`);
    console.log(`${title.padEnd(48)}${column(total)} MB (${parts.join(', ')})`);
  }
}
