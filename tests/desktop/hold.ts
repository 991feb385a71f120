import type { ElectronApplication, Page } from 'playwright-core';

/** Keeps the named task from starting until `action` is done, so that its job cannot end before Stop or Cancel is pressed. */
export async function whileHolding(
  app: ElectronApplication,
  page: Page,
  task: string,
  action: () => Promise<void>,
): Promise<void> {
  const hold = await app.evaluateHandle(async (_, task) => {
    const require = process.getBuiltinModule('node:module').createRequire(process.env.EPIDESK_MAIN!);
    const { prototype } = require('piscina').Piscina;
    const { run } = prototype;
    const { promise, resolve } = Promise.withResolvers<void>();
    prototype.run = function (message: { name: string }, options: object) {
      const start = () => run.call(this, message, options);
      return message.name === task ? promise.then(start) : start();
    };
    return { release: () => ((prototype.run = run), resolve()) };
  }, task);
  try {
    await action();
    // Calls arrive in order, so after this one the main process has heard of the press.
    await page.evaluate(`epidesk.call('jobs.list', {})`);
  } finally {
    await hold.evaluate(async ({ release }) => release());
  }
}
