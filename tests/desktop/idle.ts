import type { ElectronApplication, Page } from 'playwright-core';

/** Runs in the page. Replies arrive in order, so after its own the page has had all earlier ones, and a frame to act on them. */
const CATCH_UP = `(async () => {
  while (!document.documentElement.dataset.ready) await new Promise(requestAnimationFrame);
  await epidesk.call('jobs.list', {});
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await epidesk.call('jobs.list', {});
  return document.querySelector('#app').__vue_app__.config.globalProperties.$pinia.state.value.commands.busy;
})()`;

/**
 * Gives a way to wait until every request of the page is answered, every event has arrived, no script or style is loading and no command is under way.
 * A file appears before the page hears of it, and a screen shows its old data while the new load: waiting for either
 * is not enough, since the page ignores a press or a drop while it is busy with the one before.
 */
export async function watchWork(app: ElectronApplication, page: Page): Promise<() => Promise<void>> {
  await app.evaluate(async ({ ipcMain }) => {
    const work = ((globalThis as any).work = { asked: 0, answered: Promise.resolve() as Promise<unknown> });
    const handlers: Map<string, (event: unknown, input: any) => unknown> = (ipcMain as any)._invokeHandlers;
    for (const [channel, handler] of handlers)
      handlers.set(channel, (event, input) => {
        const answer = handler(event, input);
        if (input?.name !== 'jobs.list') {
          work.asked++;
          work.answered = Promise.allSettled([work.answered, answer]).then(() => {});
        }
        return answer;
      });
  });
  // Playwright's own `browserWindow` is not async, so its result can be lost: see the harness.
  const frame = await app.evaluateHandle(async ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]);
  let marks = 0;
  const loads: Promise<unknown>[] = [];
  page.on('request', (request) => {
    if (!/^(script|stylesheet)$/.test(request.resourceType())) return;
    // Quitting cuts a load short, which is no fault.
    loads.push(Promise.allSettled([request.response().then((response) => response?.finished())]));
  });

  /** Events travel apart from replies and may arrive later, but in order: after this one the page has had them all. */
  async function deliverEvents(): Promise<void> {
    const mark = ++marks;
    await page.evaluate(
      `window.stopMarks ??= epidesk.subscribe((event) => (window.mark = event.mark ?? window.mark)), null`,
    );
    await frame.evaluate(
      async ({ webContents }, mark) => webContents.send('event', { type: 'mark', mark }),
      mark,
    );
    await page.waitForFunction((mark) => (window as any).mark >= mark, mark);
  }

  /** Waits for all that has begun so far, and counts it. */
  async function finishWork(): Promise<number> {
    const loading = await Promise.all(loads);
    const asked = await app.evaluate(async () => {
      const { asked, answered } = (globalThis as any).work;
      await answered;
      return asked;
    });
    return loading.length + asked;
  }

  return async () => {
    for (let before = await finishWork(); ;) {
      await deliverEvents();
      const isBusy = await page.evaluate(CATCH_UP);
      const after = await finishWork();
      if (after === before && !isBusy) return;
      before = after;
    }
  };
}
